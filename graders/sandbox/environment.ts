export const GUEST_NAME = 'katabook';

/** All that a guest's environment holds, so that no setting of the machine can change a grade. */
export function guestEnvironment(
  folder: string,
  added: Record<string, string> = {},
): Record<string, string> {
  const locale = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
  return {
    LANG: locale,
    LC_ALL: locale,
    TZ: 'UTC',
    HOME: folder,
    TMPDIR: folder,
    USER: GUEST_NAME,
    ...(process.platform === 'win32' ? onWindows(folder) : { PATH: '/usr/bin:/bin' }),
    ...added,
  };
}

function onWindows(folder: string): Record<string, string> {
  const system = process.env.SystemRoot ?? 'C:\\Windows';
  return {
    SystemRoot: system,
    PATH: `${system}\\System32`,
    USERPROFILE: folder,
    TEMP: folder,
    TMP: folder,
  };
}
