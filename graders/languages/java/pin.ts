import type { Authoring } from '../authoring';

const LONG_TERM = [17, 21, 25];

export const pin: Authoring['pin'] = async ({ release = 17, packages }, { version }) => {
  const here = Number(/\d+/.exec(version ?? '')?.[0]);
  const feature = here >= release ? here : (LONG_TERM.find((one) => one >= release) ?? release);
  return {
    id: 'java',
    version: String(feature),
    test: `javac -version 2>&1 | grep -E '^javac ${feature}([.-]|$)'${packages ? ' && mvn --version' : ''}`,
    install: `if apt_install openjdk-${feature}-jdk-headless; then
  ln -sfn "/usr/lib/jvm/java-${feature}-openjdk-$(dpkg --print-architecture)" "$root/java"
else
  apt_install curl ca-certificates
  mkdir -p "$root/java"
  curl -fsSL "https://api.adoptium.net/v3/binary/latest/${feature}/ga/linux/$(uname -m | sed s/x86_64/x64/)/jdk/hotspot/normal/eclipse" |
    tar -xz -C "$root/java" --strip-components=1 --no-same-owner
fi${packages ? '\napt_install maven' : ''}`,
    steps: [
      {
        uses: 'actions/setup-java@v5',
        with: { distribution: 'temurin', 'java-version': String(feature) },
      },
    ],
  };
};
