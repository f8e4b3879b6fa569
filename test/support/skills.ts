/** The text of a skill or agent file. */
export function described(name, description) {
  return `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\nBody.\n`;
}

/** Skill files, from `{name: description}`. */
export function skills(descriptions, folder = '.claude/skills') {
  return Object.fromEntries(
    Object.entries(descriptions).map(([name, text]) => [`${folder}/${name}/SKILL.md`, described(name, text)]),
  );
}
