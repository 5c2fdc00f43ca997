title: A list of fixed-length strings
main: FixdLenStringListClient
languages:
  java:
    files: [FixdLenStringList.java]
    optional: [FixdLenStringListClient.java]
  typescript:
    files: [FixdLenStringList.ts]
    optional: [FixdLenStringListClient.ts]
  python:
    files: [fixd_len_string_list.py]
    optional: [fixd_len_string_list_client.py]
