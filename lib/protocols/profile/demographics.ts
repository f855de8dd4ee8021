export const AGES = { min: 16, max: 120 };

export const GENDERS = [
  { id: "woman", label: "Woman" },
  { id: "man", label: "Man" },
  { id: "non_binary", label: "Non-binary" },
  { id: "other", label: "Another gender" },
];

export const EDUCATIONS = [
  { id: "primary", label: "Less than secondary school" },
  { id: "secondary", label: "Secondary school" },
  { id: "vocational", label: "Vocational training or some college" },
  { id: "bachelor", label: "Bachelor's degree" },
  { id: "master", label: "Master's degree" },
  { id: "doctorate", label: "Doctorate" },
];
