-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "Likeness" AS ENUM ('same', 'overlapping', 'different');

-- CreateEnum
CREATE TYPE "AssignmentKind" AS ENUM ('normal', 'amendment', 'revision', 'measure_only', 'check', 'practice', 'own');

-- CreateEnum
CREATE TYPE "AssignmentState" AS ENUM ('reserved', 'released', 'leased', 'submitted', 'sent_back', 'skipped', 'expired');

-- CreateEnum
CREATE TYPE "VerdictKind" AS ENUM ('accepted', 'corrected', 'rejected', 'added');

-- CreateEnum
CREATE TYPE "DiagnosisKind" AS ENUM ('unsupported', 'surface');

-- CreateEnum
CREATE TYPE "DraftSource" AS ENUM ('model', 'file');

-- CreateEnum
CREATE TYPE "EvaluationMethod" AS ENUM ('direct', 'tracer', 'uploaded', 'people');

-- CreateEnum
CREATE TYPE "ItemState" AS ENUM ('converting', 'ready', 'failed');

-- CreateEnum
CREATE TYPE "ItemStage" AS ENUM ('converting', 'failed', 'screened_out', 'undrafted', 'queued', 'in_progress', 'in_review', 'verified', 'unsuitable');

-- CreateEnum
CREATE TYPE "ParticipantRole" AS ENUM ('author', 'observer');

-- CreateEnum
CREATE TYPE "LinkState" AS ENUM ('open', 'paused', 'closed');

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('annotator', 'lead');

-- CreateEnum
CREATE TYPE "PolishState" AS ENUM ('pending', 'accepted', 'declined', 'unchanged');

-- CreateEnum
CREATE TYPE "PairState" AS ENUM ('pending', 'approved', 'rejected', 'outdated');

-- CreateEnum
CREATE TYPE "ReviewReason" AS ENUM ('disputed', 'sampled', 'reopened');

-- CreateEnum
CREATE TYPE "Cause" AS ENUM ('ambiguous_clip', 'guidelines_gap', 'slip');

-- CreateEnum
CREATE TYPE "ResolutionMethod" AS ENUM ('single', 'unanimous', 'adjudicated', 'revised', 'polished');

-- CreateEnum
CREATE TYPE "Provider" AS ENUM ('openai', 'gemini', 'anthropic', 'compatible');

-- CreateEnum
CREATE TYPE "RunKind" AS ENUM ('draft', 'convert', 'judge', 'polish', 'screen', 'evaluate', 'diagnose', 'inquire');

-- CreateEnum
CREATE TYPE "RunState" AS ENUM ('active', 'paused', 'finished', 'stopped', 'cancelled');

-- CreateEnum
CREATE TYPE "StepState" AS ENUM ('waiting', 'done', 'failed', 'skipped');

-- CreateTable
CREATE TABLE "Judgement" (
    "runId" TEXT NOT NULL,
    "pairHash" TEXT NOT NULL,
    "promptVersion" TEXT NOT NULL,
    "likeness" "Likeness" NOT NULL,

    CONSTRAINT "Judgement_pkey" PRIMARY KEY ("runId","pairHash")
);

-- CreateTable
CREATE TABLE "Slot" (
    "itemId" TEXT NOT NULL,
    "n" INTEGER NOT NULL,
    "projectId" TEXT NOT NULL,
    "position" BIGSERIAL NOT NULL,
    "isPlanned" BOOLEAN NOT NULL DEFAULT true,
    "measureOnly" BOOLEAN NOT NULL DEFAULT false,
    "isSettled" BOOLEAN NOT NULL DEFAULT false,
    "blind" BOOLEAN,
    "forUserId" TEXT,
    "assignmentId" TEXT,
    "freeAt" TIMESTAMPTZ(3),

    CONSTRAINT "Slot_pkey" PRIMARY KEY ("itemId","n")
);

-- CreateTable
CREATE TABLE "Sighting" (
    "itemId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    CONSTRAINT "Sighting_pkey" PRIMARY KEY ("itemId","userId")
);

-- CreateTable
CREATE TABLE "Assignment" (
    "id" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "kind" "AssignmentKind" NOT NULL DEFAULT 'normal',
    "state" "AssignmentState" NOT NULL DEFAULT 'leased',
    "blind" BOOLEAN NOT NULL DEFAULT false,
    "basedOnId" TEXT,
    "basedOnVerification" INTEGER,
    "leadsNote" TEXT,
    "planted" JSONB,
    "caught" BOOLEAN,
    "unsuitable" TEXT,
    "skipReason" TEXT,
    "flags" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "flagEvidence" JSONB NOT NULL DEFAULT '[]',
    "isSetAside" BOOLEAN NOT NULL DEFAULT false,
    "draftRunId" TEXT,
    "trackIds" TEXT[],
    "guidelinesVersion" INTEGER,
    "roster" JSONB,
    "trackFixes" JSONB NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Assignment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Annotation" (
    "assignmentId" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "rejection" TEXT,
    "evidence" JSONB NOT NULL DEFAULT '{}',
    "activeMs" INTEGER NOT NULL DEFAULT 0,
    "anchorPlayed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Annotation_pkey" PRIMARY KEY ("assignmentId","episodeId")
);

-- CreateTable
CREATE TABLE "Verdict" (
    "assignmentId" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "kind" "VerdictKind",
    "value" JSONB,
    "version" TEXT NOT NULL,

    CONSTRAINT "Verdict_pkey" PRIMARY KEY ("assignmentId","episodeId","field")
);

-- CreateTable
CREATE TABLE "Edit" (
    "assignmentId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "sequence" BIGSERIAL NOT NULL,
    "change" JSONB NOT NULL,
    "outcome" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Edit_pkey" PRIMARY KEY ("assignmentId","id")
);

-- CreateTable
CREATE TABLE "Submission" (
    "id" TEXT NOT NULL,
    "assignmentId" TEXT NOT NULL,
    "answers" JSONB NOT NULL,
    "extras" JSONB,
    "independent" BOOLEAN NOT NULL DEFAULT true,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Submission_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Diagnosis" (
    "id" TEXT NOT NULL,
    "benchmarkId" TEXT NOT NULL,
    "kind" "DiagnosisKind" NOT NULL,
    "evaluationId" TEXT,
    "settings" JSONB NOT NULL,
    "hash" TEXT NOT NULL,
    "due" INTEGER NOT NULL,
    "runId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Diagnosis_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Statement" (
    "diagnosisId" TEXT NOT NULL,
    "lineId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "clipKey" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "reason" TEXT NOT NULL,

    CONSTRAINT "Statement_pkey" PRIMARY KEY ("diagnosisId","lineId","position")
);

-- CreateTable
CREATE TABLE "SurfaceReading" (
    "diagnosisId" TEXT NOT NULL,
    "lineId" TEXT NOT NULL,
    "arm" TEXT NOT NULL,
    "clipKey" TEXT NOT NULL,
    "isControl" BOOLEAN NOT NULL,
    "description" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "reason" TEXT NOT NULL,

    CONSTRAINT "SurfaceReading_pkey" PRIMARY KEY ("diagnosisId","lineId","arm")
);

-- CreateTable
CREATE TABLE "Baseline" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "benchmarkId" TEXT NOT NULL,
    "evaluationId" TEXT NOT NULL,
    "seed" TEXT NOT NULL,
    "closedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Baseline_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "BaselineQuestion" (
    "id" TEXT NOT NULL,
    "baselineId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "lineId" TEXT NOT NULL,
    "task" TEXT NOT NULL,
    "clipKey" TEXT NOT NULL,
    "itemId" TEXT,
    "userId" TEXT,
    "heldUntil" TIMESTAMPTZ(3),
    "answeredAt" TIMESTAMPTZ(3),

    CONSTRAINT "BaselineQuestion_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ClipSighting" (
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "clipKey" TEXT NOT NULL,

    CONSTRAINT "ClipSighting_pkey" PRIMARY KEY ("projectId","userId","clipKey")
);

-- CreateTable
CREATE TABLE "Calibration" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "benchmarkId" TEXT NOT NULL,
    "judgeName" TEXT NOT NULL,
    "seed" TEXT NOT NULL,
    "closedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Calibration_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CalibrationText" (
    "id" TEXT NOT NULL,
    "calibrationId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "evaluationId" TEXT NOT NULL,
    "lineId" TEXT NOT NULL,
    "clipKey" TEXT NOT NULL,
    "itemId" TEXT,
    "field" TEXT NOT NULL,
    "reference" TEXT NOT NULL,
    "answer" TEXT NOT NULL,
    "adequacy" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "CalibrationText_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CalibrationRating" (
    "textId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "rating" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "CalibrationRating_pkey" PRIMARY KEY ("textId","userId")
);

-- CreateTable
CREATE TABLE "DraftRun" (
    "id" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "source" "DraftSource" NOT NULL,
    "author" TEXT NOT NULL,
    "promptVersion" TEXT,
    "recipe" TEXT,
    "rivalId" TEXT,
    "heardSound" BOOLEAN,
    "observations" JSONB,
    "rosterId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "DraftRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Episode" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "current" BOOLEAN DEFAULT true,
    "position" INTEGER NOT NULL,
    "isCommon" BOOLEAN NOT NULL DEFAULT false,
    "draftRunId" TEXT,
    "mergedIntoId" TEXT,
    "resolutionId" TEXT,

    CONSTRAINT "Episode_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Draft" (
    "episodeId" TEXT NOT NULL,
    "values" JSONB NOT NULL,
    "metadata" JSONB NOT NULL DEFAULT '{}',
    "reasoning" JSONB,

    CONSTRAINT "Draft_pkey" PRIMARY KEY ("episodeId")
);

-- CreateTable
CREATE TABLE "Benchmark" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "releaseId" TEXT,
    "split" TEXT,
    "hash" TEXT NOT NULL,
    "drafters" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Benchmark_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "BenchmarkClip" (
    "benchmarkId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "itemId" TEXT,
    "videoHash" TEXT,
    "cues" JSONB NOT NULL,

    CONSTRAINT "BenchmarkClip_pkey" PRIMARY KEY ("benchmarkId","key")
);

-- CreateTable
CREATE TABLE "BenchmarkLine" (
    "benchmarkId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "clipKey" TEXT NOT NULL,
    "task" TEXT NOT NULL,
    "json" TEXT NOT NULL,

    CONSTRAINT "BenchmarkLine_pkey" PRIMARY KEY ("benchmarkId","id")
);

-- CreateTable
CREATE TABLE "Evaluation" (
    "id" TEXT NOT NULL,
    "benchmarkId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "method" "EvaluationMethod" NOT NULL,
    "settings" JSONB NOT NULL,
    "sample" JSONB,
    "judge" JSONB,
    "runIds" TEXT[],
    "removedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Evaluation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "EvaluationAnswer" (
    "evaluationId" TEXT NOT NULL,
    "lineId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "note" TEXT,
    "calls" JSONB NOT NULL DEFAULT '[]',
    "isParsed" BOOLEAN NOT NULL DEFAULT true,
    "ratingsShort" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "EvaluationAnswer_pkey" PRIMARY KEY ("evaluationId","lineId")
);

-- CreateTable
CREATE TABLE "EvaluationRating" (
    "evaluationId" TEXT NOT NULL,
    "lineId" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "repeat" INTEGER NOT NULL,
    "adequacy" DOUBLE PRECISION NOT NULL,
    "redundancy" DOUBLE PRECISION NOT NULL,
    "reasons" TEXT,
    "judge" TEXT NOT NULL,
    "promptVersion" TEXT,

    CONSTRAINT "EvaluationRating_pkey" PRIMARY KEY ("evaluationId","lineId","field","repeat")
);

-- CreateTable
CREATE TABLE "Inquiry" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "modelId" TEXT NOT NULL,
    "modelName" TEXT NOT NULL,
    "takesVideo" BOOLEAN NOT NULL,
    "options" JSONB NOT NULL,
    "promptVersion" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "runId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Inquiry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "InquirySheet" (
    "inquiryId" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "answers" JSONB NOT NULL DEFAULT '{}',
    "isAsked" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "InquirySheet_pkey" PRIMARY KEY ("inquiryId","itemId")
);

-- CreateTable
CREATE TABLE "InquiryRequest" (
    "itemId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "InquiryRequest_pkey" PRIMARY KEY ("itemId","hash")
);

-- CreateTable
CREATE TABLE "Media" (
    "hash" TEXT NOT NULL,
    "bytes" BIGINT NOT NULL,
    "contentType" TEXT NOT NULL,
    "duration" DOUBLE PRECISION,
    "width" INTEGER,
    "height" INTEGER,
    "hasAudio" BOOLEAN,
    "lightHash" TEXT,

    CONSTRAINT "Media_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Item" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fileName" TEXT,
    "state" "ItemState" NOT NULL,
    "failure" TEXT,
    "metadata" JSONB NOT NULL DEFAULT '{}',
    "text" TEXT,
    "originalHash" TEXT,
    "cutStart" DOUBLE PRECISION,
    "cutEnd" DOUBLE PRECISION,
    "playableHash" TEXT,
    "trackId" TEXT,
    "draftRunId" TEXT,
    "openedAt" TIMESTAMPTZ(3),
    "ordinal" INTEGER,
    "isPilot" BOOLEAN NOT NULL DEFAULT false,
    "begunAt" TIMESTAMPTZ(3),
    "verification" INTEGER NOT NULL DEFAULT 0,
    "submissionId" TEXT,
    "unsuitable" TEXT,
    "stage" "ItemStage" NOT NULL DEFAULT 'undrafted',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Item_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Track" (
    "id" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "language" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "fileName" TEXT NOT NULL,
    "cues" JSONB NOT NULL,
    "isFixed" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Track_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Roster" (
    "id" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "people" JSONB NOT NULL,

    CONSTRAINT "Roster_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StudyLink" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" "ParticipantRole" NOT NULL,
    "state" "LinkState" NOT NULL DEFAULT 'open',
    "itemsEach" INTEGER NOT NULL,
    "prompt" TEXT,
    "minWords" INTEGER NOT NULL,
    "holdsTexts" BOOLEAN NOT NULL,
    "cap" INTEGER,
    "needsProlificId" BOOLEAN NOT NULL,
    "completionCode" TEXT,
    "returnUrl" TEXT,
    "asksDemographics" BOOLEAN NOT NULL,
    "asksBigFive" BOOLEAN NOT NULL,
    "modelId" TEXT,
    "modelFailure" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "StudyLink_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Consent" (
    "linkId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Consent_pkey" PRIMARY KEY ("linkId","version")
);

-- CreateTable
CREATE TABLE "Participation" (
    "id" TEXT NOT NULL,
    "linkId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" "ParticipantRole" NOT NULL,
    "isTrial" BOOLEAN NOT NULL DEFAULT false,
    "prolificId" TEXT,
    "prolificStudyId" TEXT,
    "prolificSessionId" TEXT,
    "reference" TEXT NOT NULL,
    "consentVersion" INTEGER NOT NULL,
    "consentedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "seenAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "draft" TEXT NOT NULL DEFAULT '',
    "typing" JSONB,
    "questions" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "timesAsked" INTEGER NOT NULL DEFAULT 0,
    "itemId" TEXT,
    "lostRecords" INTEGER NOT NULL DEFAULT 0,
    "ratedAt" TIMESTAMPTZ(3),
    "finishedAt" TIMESTAMPTZ(3),
    "completionCode" TEXT,

    CONSTRAINT "Participation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT NOT NULL,
    "isAdmin" BOOLEAN NOT NULL DEFAULT false,
    "isModel" BOOLEAN NOT NULL DEFAULT false,
    "isGuest" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "signedInAt" TIMESTAMPTZ(3),
    "archivedAt" TIMESTAMPTZ(3),

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "projectId" TEXT,
    "role" "Role",
    "note" TEXT,
    "madeById" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "usedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PasswordReset" (
    "userId" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "madeById" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PasswordReset_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "GuessCount" (
    "key" TEXT NOT NULL,
    "points" INTEGER NOT NULL,
    "expire" TIMESTAMPTZ(3),

    CONSTRAINT "GuessCount_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Activity" (
    "id" BIGSERIAL NOT NULL,
    "projectId" TEXT,
    "userId" TEXT,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Activity_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Polish" (
    "id" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "language" TEXT NOT NULL,
    "promptVersion" TEXT NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "originBefore" JSONB,
    "state" "PolishState" NOT NULL DEFAULT 'pending',

    CONSTRAINT "Polish_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "protocol" TEXT NOT NULL,
    "protocolVersion" INTEGER NOT NULL,
    "settings" JSONB NOT NULL,
    "acceptTogether" BOOLEAN NOT NULL DEFAULT false,
    "lightCopies" BOOLEAN NOT NULL DEFAULT false,
    "workflow" JSONB NOT NULL DEFAULT '{}',
    "openedCount" INTEGER NOT NULL DEFAULT 0,
    "isSample" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "archivedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tally" (
    "id" BIGSERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "amount" INTEGER NOT NULL,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Guidelines" (
    "projectId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Guidelines_pkey" PRIMARY KEY ("projectId","version")
);

-- CreateTable
CREATE TABLE "Membership" (
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" "Role" NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("projectId","userId")
);

-- CreateTable
CREATE TABLE "PromptRevision" (
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "instructions" TEXT,
    "material" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PromptRevision_pkey" PRIMARY KEY ("projectId","key","revision")
);

-- CreateTable
CREATE TABLE "QaPair" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sortKey" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "line" TEXT NOT NULL,
    "state" "PairState" NOT NULL DEFAULT 'pending',
    "rewording" TEXT,
    "earlierRewording" TEXT,
    "rejection" TEXT,
    "doubt" TEXT,
    "decidedById" TEXT,
    "decidedAt" TIMESTAMPTZ(3),

    CONSTRAINT "QaPair_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Release" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "manifestHash" TEXT NOT NULL,
    "summary" JSONB NOT NULL,
    "bytes" BIGINT NOT NULL,
    "pseudonyms" JSONB NOT NULL,
    "withdrawnAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Release_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Review" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "isOpen" BOOLEAN DEFAULT true,
    "reason" "ReviewReason" NOT NULL,
    "standing" JSONB,
    "mustSee" TEXT[],
    "episodes" INTEGER NOT NULL DEFAULT 0,
    "disputes" INTEGER NOT NULL DEFAULT 0,
    "severity" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Ruling" (
    "reviewId" TEXT NOT NULL,
    "point" TEXT NOT NULL,
    "choice" JSONB,
    "cause" "Cause",
    "userId" TEXT NOT NULL,

    CONSTRAINT "Ruling_pkey" PRIMARY KEY ("reviewId","point")
);

-- CreateTable
CREATE TABLE "Comment" (
    "id" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Resolution" (
    "id" TEXT NOT NULL,
    "episodeId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "method" "ResolutionMethod" NOT NULL,
    "values" JSONB NOT NULL,
    "origins" JSONB NOT NULL,
    "evidence" JSONB NOT NULL DEFAULT '{}',
    "rosterId" TEXT NOT NULL,
    "trackId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Resolution_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Model" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "provider" "Provider" NOT NULL,
    "modelId" TEXT NOT NULL,
    "baseUrl" TEXT,
    "encryptedKey" TEXT,
    "frameCount" INTEGER NOT NULL,
    "frameSize" INTEGER NOT NULL,
    "concurrency" INTEGER NOT NULL,
    "options" JSONB NOT NULL DEFAULT '{}',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "archivedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Model_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "kind" "RunKind" NOT NULL,
    "modelId" TEXT,
    "state" "RunState" NOT NULL DEFAULT 'active',
    "options" JSONB NOT NULL DEFAULT '{}',
    "estimate" JSONB,
    "untried" INTEGER NOT NULL DEFAULT 0,
    "failure" TEXT,
    "workerId" TEXT,
    "heartbeatAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "retriedAt" TIMESTAMPTZ(3),
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Step" (
    "runId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "itemId" TEXT,
    "state" "StepState" NOT NULL DEFAULT 'waiting',
    "message" TEXT,

    CONSTRAINT "Step_pkey" PRIMARY KEY ("runId","key")
);

-- CreateTable
CREATE TABLE "ModelCall" (
    "requestHash" TEXT NOT NULL,
    "modelId" TEXT NOT NULL,
    "reply" TEXT NOT NULL,
    "finishReason" TEXT NOT NULL,
    "inputTokens" INTEGER,
    "outputTokens" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ModelCall_pkey" PRIMARY KEY ("requestHash")
);

-- CreateTable
CREATE TABLE "RunCall" (
    "runId" TEXT NOT NULL,
    "requestHash" TEXT NOT NULL,
    "modelId" TEXT NOT NULL,
    "isReused" BOOLEAN NOT NULL,
    "inputTokens" INTEGER,
    "outputTokens" INTEGER,

    CONSTRAINT "RunCall_pkey" PRIMARY KEY ("runId","requestHash")
);

-- CreateTable
CREATE TABLE "Screening" (
    "itemId" TEXT NOT NULL,
    "author" TEXT,
    "promptVersion" TEXT,
    "screenedAt" TIMESTAMPTZ(3),
    "summary" TEXT,
    "suggested" JSONB NOT NULL DEFAULT '{}',
    "flaw" TEXT,
    "reason" TEXT,
    "keep" BOOLEAN,
    "decidedBy" TEXT,
    "chosen" JSONB NOT NULL DEFAULT '{}',
    "written" JSONB NOT NULL DEFAULT '{}',
    "isOut" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Screening_pkey" PRIMARY KEY ("itemId")
);

-- CreateTable
CREATE TABLE "SearchText" (
    "itemId" TEXT NOT NULL,
    "tracks" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "lines" TEXT NOT NULL,

    CONSTRAINT "SearchText_pkey" PRIMARY KEY ("itemId")
);

-- CreateTable
CREATE TABLE "Rater" (
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "profile" JSONB,

    CONSTRAINT "Rater_pkey" PRIMARY KEY ("projectId","userId")
);

-- CreateTable
CREATE TABLE "Material" (
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "Material_pkey" PRIMARY KEY ("projectId","name")
);

-- CreateTable
CREATE TABLE "Upload" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "fileName" TEXT NOT NULL,
    "bytes" BIGINT NOT NULL,
    "fingerprint" TEXT,
    "touchedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "holder" TEXT,
    "heldUntil" TIMESTAMPTZ(3),
    "isWanted" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Upload_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Slot_assignmentId_key" ON "Slot"("assignmentId");

-- CreateIndex
CREATE INDEX "Slot_forUserId_idx" ON "Slot"("forUserId");

-- CreateIndex
CREATE INDEX "Slot_projectId_freeAt_position_idx" ON "Slot"("projectId", "freeAt", "position");

-- CreateIndex
CREATE INDEX "Assignment_itemId_userId_idx" ON "Assignment"("itemId", "userId");

-- CreateIndex
CREATE INDEX "Assignment_userId_state_idx" ON "Assignment"("userId", "state");

-- CreateIndex
CREATE INDEX "Annotation_episodeId_idx" ON "Annotation"("episodeId");

-- CreateIndex
CREATE UNIQUE INDEX "Submission_assignmentId_key" ON "Submission"("assignmentId");

-- CreateIndex
CREATE UNIQUE INDEX "Diagnosis_benchmarkId_hash_key" ON "Diagnosis"("benchmarkId", "hash");

-- CreateIndex
CREATE UNIQUE INDEX "Baseline_evaluationId_key" ON "Baseline"("evaluationId");

-- CreateIndex
CREATE INDEX "Baseline_projectId_idx" ON "Baseline"("projectId");

-- CreateIndex
CREATE INDEX "BaselineQuestion_userId_idx" ON "BaselineQuestion"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "BaselineQuestion_baselineId_position_key" ON "BaselineQuestion"("baselineId", "position");

-- CreateIndex
CREATE INDEX "Calibration_projectId_idx" ON "Calibration"("projectId");

-- CreateIndex
CREATE UNIQUE INDEX "CalibrationText_calibrationId_position_key" ON "CalibrationText"("calibrationId", "position");

-- CreateIndex
CREATE UNIQUE INDEX "DraftRun_rivalId_key" ON "DraftRun"("rivalId");

-- CreateIndex
CREATE INDEX "DraftRun_itemId_idx" ON "DraftRun"("itemId");

-- CreateIndex
CREATE UNIQUE INDEX "Episode_resolutionId_key" ON "Episode"("resolutionId");

-- CreateIndex
CREATE INDEX "Episode_itemId_idx" ON "Episode"("itemId");

-- CreateIndex
CREATE INDEX "Episode_draftRunId_idx" ON "Episode"("draftRunId");

-- CreateIndex
CREATE UNIQUE INDEX "Episode_projectId_key_current_key" ON "Episode"("projectId", "key", "current");

-- CreateIndex
CREATE UNIQUE INDEX "Benchmark_projectId_hash_key" ON "Benchmark"("projectId", "hash");

-- CreateIndex
CREATE INDEX "BenchmarkLine_benchmarkId_clipKey_idx" ON "BenchmarkLine"("benchmarkId", "clipKey");

-- CreateIndex
CREATE INDEX "Evaluation_benchmarkId_idx" ON "Evaluation"("benchmarkId");

-- CreateIndex
CREATE UNIQUE INDEX "Inquiry_projectId_basis_key" ON "Inquiry"("projectId", "basis");

-- CreateIndex
CREATE INDEX "InquirySheet_itemId_idx" ON "InquirySheet"("itemId");

-- CreateIndex
CREATE UNIQUE INDEX "Item_trackId_key" ON "Item"("trackId");

-- CreateIndex
CREATE UNIQUE INDEX "Item_draftRunId_key" ON "Item"("draftRunId");

-- CreateIndex
CREATE UNIQUE INDEX "Item_submissionId_key" ON "Item"("submissionId");

-- CreateIndex
CREATE INDEX "Item_projectId_stage_key_idx" ON "Item"("projectId", "stage", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Item_projectId_key_key" ON "Item"("projectId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Track_itemId_language_version_key" ON "Track"("itemId", "language", "version");

-- CreateIndex
CREATE INDEX "Roster_itemId_idx" ON "Roster"("itemId");

-- CreateIndex
CREATE UNIQUE INDEX "StudyLink_token_key" ON "StudyLink"("token");

-- CreateIndex
CREATE INDEX "StudyLink_projectId_idx" ON "StudyLink"("projectId");

-- CreateIndex
CREATE UNIQUE INDEX "Participation_reference_key" ON "Participation"("reference");

-- CreateIndex
CREATE UNIQUE INDEX "Participation_itemId_key" ON "Participation"("itemId");

-- CreateIndex
CREATE INDEX "Participation_linkId_idx" ON "Participation"("linkId");

-- CreateIndex
CREATE INDEX "Participation_prolificId_idx" ON "Participation"("prolificId");

-- CreateIndex
CREATE UNIQUE INDEX "Participation_userId_role_key" ON "Participation"("userId", "role");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_tokenHash_key" ON "ApiToken"("tokenHash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "PasswordReset_tokenHash_key" ON "PasswordReset"("tokenHash");

-- CreateIndex
CREATE INDEX "Activity_projectId_id_idx" ON "Activity"("projectId", "id");

-- CreateIndex
CREATE INDEX "Polish_episodeId_idx" ON "Polish"("episodeId");

-- CreateIndex
CREATE UNIQUE INDEX "Polish_runId_episodeId_field_key" ON "Polish"("runId", "episodeId", "field");

-- CreateIndex
CREATE UNIQUE INDEX "Project_nameKey_key" ON "Project"("nameKey");

-- CreateIndex
CREATE INDEX "Tally_projectId_idx" ON "Tally"("projectId");

-- CreateIndex
CREATE INDEX "Membership_userId_idx" ON "Membership"("userId");

-- CreateIndex
CREATE INDEX "QaPair_projectId_state_sortKey_idx" ON "QaPair"("projectId", "state", "sortKey");

-- CreateIndex
CREATE INDEX "QaPair_projectId_sortKey_idx" ON "QaPair"("projectId", "sortKey");

-- CreateIndex
CREATE UNIQUE INDEX "QaPair_episodeId_key_key" ON "QaPair"("episodeId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Release_projectId_number_key" ON "Release"("projectId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Release_projectId_nameKey_key" ON "Release"("projectId", "nameKey");

-- CreateIndex
CREATE INDEX "Review_projectId_isOpen_id_idx" ON "Review"("projectId", "isOpen", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Review_itemId_isOpen_key" ON "Review"("itemId", "isOpen");

-- CreateIndex
CREATE INDEX "Comment_itemId_idx" ON "Comment"("itemId");

-- CreateIndex
CREATE UNIQUE INDEX "Resolution_episodeId_number_key" ON "Resolution"("episodeId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Model_name_key" ON "Model"("name");

-- CreateIndex
CREATE INDEX "Run_projectId_kind_createdAt_idx" ON "Run"("projectId", "kind", "createdAt");

-- CreateIndex
CREATE INDEX "Run_state_idx" ON "Run"("state");

-- CreateIndex
CREATE INDEX "Step_itemId_idx" ON "Step"("itemId");

-- CreateIndex
CREATE INDEX "Rater_userId_idx" ON "Rater"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Rater_projectId_key_key" ON "Rater"("projectId", "key");

-- CreateIndex
CREATE INDEX "Upload_projectId_idx" ON "Upload"("projectId");

-- AddForeignKey
ALTER TABLE "Judgement" ADD CONSTRAINT "Judgement_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Slot" ADD CONSTRAINT "Slot_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Slot" ADD CONSTRAINT "Slot_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Slot" ADD CONSTRAINT "Slot_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Slot" ADD CONSTRAINT "Slot_forUserId_fkey" FOREIGN KEY ("forUserId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sighting" ADD CONSTRAINT "Sighting_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sighting" ADD CONSTRAINT "Sighting_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_draftRunId_fkey" FOREIGN KEY ("draftRunId") REFERENCES "DraftRun"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_basedOnId_fkey" FOREIGN KEY ("basedOnId") REFERENCES "Submission"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Annotation" ADD CONSTRAINT "Annotation_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Annotation" ADD CONSTRAINT "Annotation_episodeId_fkey" FOREIGN KEY ("episodeId") REFERENCES "Episode"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Verdict" ADD CONSTRAINT "Verdict_assignmentId_episodeId_fkey" FOREIGN KEY ("assignmentId", "episodeId") REFERENCES "Annotation"("assignmentId", "episodeId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Edit" ADD CONSTRAINT "Edit_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Submission" ADD CONSTRAINT "Submission_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Statement" ADD CONSTRAINT "Statement_diagnosisId_fkey" FOREIGN KEY ("diagnosisId") REFERENCES "Diagnosis"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SurfaceReading" ADD CONSTRAINT "SurfaceReading_diagnosisId_fkey" FOREIGN KEY ("diagnosisId") REFERENCES "Diagnosis"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BaselineQuestion" ADD CONSTRAINT "BaselineQuestion_baselineId_fkey" FOREIGN KEY ("baselineId") REFERENCES "Baseline"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CalibrationText" ADD CONSTRAINT "CalibrationText_calibrationId_fkey" FOREIGN KEY ("calibrationId") REFERENCES "Calibration"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CalibrationRating" ADD CONSTRAINT "CalibrationRating_textId_fkey" FOREIGN KEY ("textId") REFERENCES "CalibrationText"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DraftRun" ADD CONSTRAINT "DraftRun_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DraftRun" ADD CONSTRAINT "DraftRun_rosterId_fkey" FOREIGN KEY ("rosterId") REFERENCES "Roster"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DraftRun" ADD CONSTRAINT "DraftRun_rivalId_fkey" FOREIGN KEY ("rivalId") REFERENCES "DraftRun"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Episode" ADD CONSTRAINT "Episode_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Episode" ADD CONSTRAINT "Episode_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Episode" ADD CONSTRAINT "Episode_draftRunId_fkey" FOREIGN KEY ("draftRunId") REFERENCES "DraftRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Episode" ADD CONSTRAINT "Episode_resolutionId_fkey" FOREIGN KEY ("resolutionId") REFERENCES "Resolution"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Draft" ADD CONSTRAINT "Draft_episodeId_fkey" FOREIGN KEY ("episodeId") REFERENCES "Episode"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Benchmark" ADD CONSTRAINT "Benchmark_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BenchmarkClip" ADD CONSTRAINT "BenchmarkClip_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BenchmarkLine" ADD CONSTRAINT "BenchmarkLine_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BenchmarkLine" ADD CONSTRAINT "BenchmarkLine_benchmarkId_clipKey_fkey" FOREIGN KEY ("benchmarkId", "clipKey") REFERENCES "BenchmarkClip"("benchmarkId", "key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evaluation" ADD CONSTRAINT "Evaluation_benchmarkId_fkey" FOREIGN KEY ("benchmarkId") REFERENCES "Benchmark"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EvaluationAnswer" ADD CONSTRAINT "EvaluationAnswer_evaluationId_fkey" FOREIGN KEY ("evaluationId") REFERENCES "Evaluation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EvaluationRating" ADD CONSTRAINT "EvaluationRating_evaluationId_lineId_fkey" FOREIGN KEY ("evaluationId", "lineId") REFERENCES "EvaluationAnswer"("evaluationId", "lineId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Inquiry" ADD CONSTRAINT "Inquiry_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InquirySheet" ADD CONSTRAINT "InquirySheet_inquiryId_fkey" FOREIGN KEY ("inquiryId") REFERENCES "Inquiry"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InquirySheet" ADD CONSTRAINT "InquirySheet_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InquiryRequest" ADD CONSTRAINT "InquiryRequest_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Media" ADD CONSTRAINT "Media_lightHash_fkey" FOREIGN KEY ("lightHash") REFERENCES "Media"("hash") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Item" ADD CONSTRAINT "Item_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Item" ADD CONSTRAINT "Item_originalHash_fkey" FOREIGN KEY ("originalHash") REFERENCES "Media"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Item" ADD CONSTRAINT "Item_playableHash_fkey" FOREIGN KEY ("playableHash") REFERENCES "Media"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Item" ADD CONSTRAINT "Item_trackId_fkey" FOREIGN KEY ("trackId") REFERENCES "Track"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Item" ADD CONSTRAINT "Item_draftRunId_fkey" FOREIGN KEY ("draftRunId") REFERENCES "DraftRun"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Item" ADD CONSTRAINT "Item_submissionId_fkey" FOREIGN KEY ("submissionId") REFERENCES "Submission"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Track" ADD CONSTRAINT "Track_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Roster" ADD CONSTRAINT "Roster_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StudyLink" ADD CONSTRAINT "StudyLink_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Consent" ADD CONSTRAINT "Consent_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "StudyLink"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participation" ADD CONSTRAINT "Participation_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "StudyLink"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participation" ADD CONSTRAINT "Participation_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participation" ADD CONSTRAINT "Participation_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_madeById_fkey" FOREIGN KEY ("madeById") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PasswordReset" ADD CONSTRAINT "PasswordReset_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PasswordReset" ADD CONSTRAINT "PasswordReset_madeById_fkey" FOREIGN KEY ("madeById") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Activity" ADD CONSTRAINT "Activity_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Activity" ADD CONSTRAINT "Activity_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Polish" ADD CONSTRAINT "Polish_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Polish" ADD CONSTRAINT "Polish_episodeId_fkey" FOREIGN KEY ("episodeId") REFERENCES "Episode"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Guidelines" ADD CONSTRAINT "Guidelines_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PromptRevision" ADD CONSTRAINT "PromptRevision_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "QaPair" ADD CONSTRAINT "QaPair_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "QaPair" ADD CONSTRAINT "QaPair_episodeId_fkey" FOREIGN KEY ("episodeId") REFERENCES "Episode"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "QaPair" ADD CONSTRAINT "QaPair_decidedById_fkey" FOREIGN KEY ("decidedById") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ruling" ADD CONSTRAINT "Ruling_reviewId_fkey" FOREIGN KEY ("reviewId") REFERENCES "Review"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ruling" ADD CONSTRAINT "Ruling_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Resolution" ADD CONSTRAINT "Resolution_episodeId_fkey" FOREIGN KEY ("episodeId") REFERENCES "Episode"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Resolution" ADD CONSTRAINT "Resolution_rosterId_fkey" FOREIGN KEY ("rosterId") REFERENCES "Roster"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Resolution" ADD CONSTRAINT "Resolution_trackId_fkey" FOREIGN KEY ("trackId") REFERENCES "Track"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Step" ADD CONSTRAINT "Step_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Step" ADD CONSTRAINT "Step_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelCall" ADD CONSTRAINT "ModelCall_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunCall" ADD CONSTRAINT "RunCall_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Screening" ADD CONSTRAINT "Screening_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rater" ADD CONSTRAINT "Rater_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rater" ADD CONSTRAINT "Rater_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Material" ADD CONSTRAINT "Material_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Written by hand
-- Exports are ordered by this column, and must not depend on the server's locale.
ALTER TABLE "QaPair" ALTER COLUMN "sortKey" TYPE TEXT COLLATE "C";

-- Only what is still to be done is in these, in the order of its queue.
CREATE INDEX "Review_worst_first" ON "Review" ("projectId", (episodes > 0), (-severity), id) WHERE "isOpen";
CREATE INDEX "Slot_unfilled" ON "Slot" ("projectId", "itemId") WHERE "freeAt" IS NOT NULL;

CREATE FUNCTION set_stage() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.stage := CASE
    WHEN NEW.state <> 'ready' THEN NEW.state::text
    WHEN EXISTS (SELECT FROM "Review" WHERE "itemId" = NEW.id AND "isOpen") THEN 'in_review'
    WHEN NEW.unsuitable IS NOT NULL THEN 'unsuitable'
    WHEN NEW.verification > 0 THEN 'verified'
    WHEN NEW."begunAt" IS NOT NULL THEN 'in_progress'
    WHEN EXISTS (SELECT FROM "Screening" WHERE "itemId" = NEW.id AND "isOut") THEN 'screened_out'
    WHEN NEW."openedAt" IS NOT NULL THEN 'queued'
    ELSE 'undrafted'
  END;
  RETURN NEW;
END $$;

CREATE TRIGGER set_stage BEFORE INSERT OR UPDATE ON "Item" FOR EACH ROW EXECUTE FUNCTION set_stage();

CREATE FUNCTION renew_stage() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE "Item" SET stage = stage WHERE id = COALESCE(NEW."itemId", OLD."itemId");
  RETURN NULL;
END $$;

CREATE TRIGGER renew_stage AFTER INSERT OR DELETE OR UPDATE OF "isOpen" ON "Review"
  FOR EACH ROW EXECUTE FUNCTION renew_stage();
CREATE TRIGGER renew_stage AFTER INSERT OR DELETE OR UPDATE OF "isOut" ON "Screening"
  FOR EACH ROW EXECUTE FUNCTION renew_stage();

-- The names of the tallies that a row counts in.
CREATE FUNCTION tallies_of(item "Item") RETURNS text[] LANGUAGE sql STABLE AS $$
  SELECT ARRAY['items.' || item.stage::text]
$$;
CREATE FUNCTION tallies_of(pair "QaPair") RETURNS text[] LANGUAGE sql STABLE AS $$
  SELECT ARRAY['pairs.' || pair.state::text]
$$;
CREATE FUNCTION tallies_of(slot "Slot") RETURNS text[] LANGUAGE sql STABLE AS $$
  SELECT ARRAY[CASE WHEN slot."freeAt" IS NULL THEN 'slots.done' ELSE 'slots.open' END]
$$;
CREATE FUNCTION tallies_of(review "Review") RETURNS text[] LANGUAGE sql STABLE AS $$
  SELECT ARRAY['reviews.' || CASE
    WHEN review."isOpen" IS NULL THEN 'settled' WHEN review.episodes > 0 THEN 'open' ELSE 'waiting' END]
$$;
CREATE FUNCTION tallies_of(episode "Episode") RETURNS text[] LANGUAGE sql STABLE AS $$
  SELECT array_remove(ARRAY[
    CASE WHEN episode.current AND episode."draftRunId" IS NOT NULL THEN 'episodes.drafted' END,
    CASE WHEN episode.current AND episode."resolutionId" IS NOT NULL THEN 'episodes.verified' END], NULL)
$$;

CREATE FUNCTION keep_tallies() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  was text[] := CASE WHEN TG_OP = 'INSERT' THEN '{}' ELSE tallies_of(OLD) END;
  becomes text[] := CASE WHEN TG_OP = 'DELETE' THEN '{}' ELSE tallies_of(NEW) END;
BEGIN
  IF was <> becomes THEN
    INSERT INTO "Tally" ("projectId", name, amount)
    SELECT OLD."projectId", name, -1 FROM unnest(was) name WHERE name <> ALL(becomes)
    UNION ALL SELECT NEW."projectId", name, 1 FROM unnest(becomes) name WHERE name <> ALL(was);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER keep_tallies AFTER INSERT OR UPDATE OR DELETE ON "Item" FOR EACH ROW EXECUTE FUNCTION keep_tallies();
CREATE TRIGGER keep_tallies AFTER INSERT OR UPDATE OR DELETE ON "QaPair" FOR EACH ROW EXECUTE FUNCTION keep_tallies();
CREATE TRIGGER keep_tallies AFTER INSERT OR UPDATE OR DELETE ON "Slot" FOR EACH ROW EXECUTE FUNCTION keep_tallies();
CREATE TRIGGER keep_tallies AFTER INSERT OR UPDATE OR DELETE ON "Review" FOR EACH ROW EXECUTE FUNCTION keep_tallies();
CREATE TRIGGER keep_tallies AFTER INSERT OR UPDATE OR DELETE ON "Episode" FOR EACH ROW EXECUTE FUNCTION keep_tallies();
