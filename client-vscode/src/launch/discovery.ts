import { type Command, isAtLeast, onPath, SetupError, type Surroundings } from "./programs";

/** The user's own Onoma: the configured one, else the first on PATH that is new enough. */
export async function findInstalled(
  configured: string | undefined,
  least: string,
  surroundings: Surroundings,
): Promise<Command | undefined> {
  for (const file of configured ? [configured] : onPath(["onoma"], surroundings)) {
    const command = { file, args: [] };
    if (await isAtLeast("onoma", least, command, surroundings)) return command;
    surroundings.log(`${file} is not Onoma ${least} or later.`);
  }
  if (!configured) return undefined;
  throw new SetupError(
    `The setting onoma.path names ${configured}, which does not run as Onoma ${least} or later. ` +
      "Correct the setting, or empty it.",
  );
}
