"""Loads each release folder named with Hugging Face `datasets`, and holds every row against qa.jsonl."""

import hashlib
import json
import sys
from pathlib import Path

import datasets
from huggingface_hub import DatasetCard


def read_lines(file):
    with file.open(encoding="utf-8", newline="\n") as lines:
        return [json.loads(line) for line in lines]


def require(holds, fault):
    if not holds:
        sys.exit(fault)


def check(folder):
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    hashes = {file["path"]: file["sha256"] for file in manifest["files"]}
    card = DatasetCard.load(folder / "README.md").data
    require(manifest["answer_language"].startswith(card.language[0]), f"{folder}: the card's language is wrong")

    loaded = datasets.load_dataset(str(folder))
    if manifest["has_videos"]:
        for split in loaded.values():
            require(isinstance(split.features["video"], datasets.Video), f"{folder}: no column of videos")
        loaded = loaded.cast_column("video", datasets.Video(decode=False))

    expected = {pair["id"]: pair for pair in read_lines(folder / "qa.jsonl")}
    for split, rows in loaded.items():
        for row in rows:
            pair = expected.pop(row["id"])
            for key in ("known", "answer_template", "answer"):
                row[key] = json.loads(row[key])
            if manifest["has_videos"]:
                content = Path(row["video"]["path"]).read_bytes()
                require(hashlib.sha256(content).hexdigest() == hashes[pair["video"]], f"{pair['id']}: wrong video")
                row["video"] = pair["video"]
            require(split == (pair.pop("split") or "test"), f"{pair['id']}: wrong split")
            require(row == pair, f"{pair['id']}: {row} is not {pair}")
    require(not expected, f"{folder}: not loaded: {list(expected)}")
    print(f"{folder.name}: {loaded.num_rows}, with datasets {datasets.__version__}")


if __name__ == "__main__":
    require(len(sys.argv) > 1, "Name one or more release folders.")
    datasets.disable_progress_bars()
    for name in sys.argv[1:]:
        check(Path(name))
