title: Solitaire club
languages:
  java: { files: [Person.java, Player.java, Club.java] }
  typescript: { files: [Person.ts, Player.ts, Club.ts] }
  python: { files: [person.py, player.py, club.py] }
main: [ClubDriver, PlayerDriver, PersonDriver]
