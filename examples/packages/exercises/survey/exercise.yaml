title: Survey
languages:
  python: { files: [survey.py], packages: [numpy==2.2.6, pandas==2.3.3] }
