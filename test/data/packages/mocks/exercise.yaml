languages:
  java:
    files: [Till.java]
    packages:
      - com.google.code.gson:gson:2.11.0
      - org.assertj:assertj-core:3.27.3
      - org.mockito:mockito-junit-jupiter:5.20.0
