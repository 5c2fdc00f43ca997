import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { UsageError } from '../../graders/model/errors';
import { readGradebook } from '../../graders/lms/gradebooks';

export const lines = (...rows: string[]) => rows.map((row) => `${row}\n`).join('');
export const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

export const CANVAS = lines(
  'Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (5500),Doubling (5501),Current Score',
  ',,,,,,,Manual Posting,',
  '    Points Possible,,,,,,50.00,10.00,(read only)',
  '"Placeholder, Ada",4101,S0001,aplace,Section A,Front row,41.50,,83.00',
  '"Sample, Bo",4102,S0002,bsample,Section A,,,,',
  '"Exämple, Cy",4103,S0003,cexample,Section B,,12.00,,24.00',
);

export const MOODLE = lines(
  'Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"',
  '"Participant 7001","Ada Placeholder",ada@example.org,"Submitted for grading",,10.00,Yes,"Monday, 2 March 2026, 9:05 PM",-,',
  '"Participant 7002","Bo Sample",bo@example.org,"Submitted for grading",,10.00,Yes,"Tuesday, 3 March 2026, 12:30 AM",-,',
  '"Participant 7003","Cy Exämple",cy@example.org,"No submission",,10.00,Yes,-,-,',
);

export const GERMAN_MOODLE = lines(
  'ID,"Vollständiger Name",Matrikelnummer,E-Mail-Adresse,Status,Bewertung,Bestwertung,"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)","Feedback als Kommentar"',
  'Teilnehmer/in7001,"Ada Placeholder",101,ada@example.org,"Zur Bewertung abgegeben",,"10,00",Ja,"Montag, 2. März 2026, 21:05",-,',
  'Teilnehmer/in7002,"Bo Sample",102,bo@example.org,"Zur Bewertung abgegeben",,"10,00",Ja,"Dienstag, 3. März 2026, 00:30",-,',
  'Teilnehmer/in7003,"Cy Exämple",103,cy@example.org,"Keine Abgabe",,"10,00",Ja,-,-,',
);

export const BLACKBOARD = lines(
  '"Last Name","First Name","Username","Student ID","Last Access","Availability","Total [Total Pts: up to 60 Score] |87000","Essay [Total Pts: 50 Score] |88000","Doubling [Total Pts: 10 Score] |88001"',
  '"Placeholder","Ada","aplace","S0001","2026-03-02 21:05:33","Yes","41.50","41.50","Needs Grading"',
  '"Sample","Bo","bsample","S0002","2026-03-02 21:05:33","Yes","","",""',
  '"Exämple","Cy","cexample","S0003","","Yes","","",""',
);

export const BRIGHTSPACE = lines(
  'OrgDefinedId,Username,Last Name,First Name,Email,Essay Points Grade <Numeric MaxPoints:50>,Doubling Points Grade <Numeric MaxPoints:10 Weight:5 Category:Labs>,Doubling Weighted Grade <Numeric MaxPoints:10>,End-of-Line Indicator',
  '#0001,#aplace,Placeholder,Ada,ada@example.org,41.5,,,#',
  '#0002,#bsample,Sample,Bo,bo@example.org,,,,#',
  '#0003,#cexample,Exämple,Cy,cy@example.org,,,,#',
);

export const ROSTER = lines('id,name', '007,Ada Placeholder', '008,Bo Sample', '009,Cy Exämple');

export const SAMPLES = { CANVAS, MOODLE, GERMAN_MOODLE, BLACKBOARD, BRIGHTSPACE, ROSTER };

export function read(
  content: string | Uint8Array,
  {
    column = undefined as string | undefined,
    title = 'Doubling',
    id = 'sample',
    file = 'export.csv',
  } = {},
) {
  return readGradebook(Buffer.from(content), file, { column, exercise: { id, title } });
}

/** Gives the scores to the roster's rows, in order. */
export function filled(gradebook, scores: (number | undefined)[], comment = 'Score', options = {}) {
  const grades = new Map(
    scores.flatMap((score, index) =>
      score === undefined ? [] : [[gradebook.roster[index], { score, comment }]],
    ),
  );
  const { bytes, concerns } = gradebook.fill(grades, options);
  const text = Buffer.from(bytes).toString();
  return {
    bytes: Buffer.from(bytes),
    text,
    records: (): Record<string, string>[] => parse(text, { columns: true, bom: true }),
    concerns: concerns.map(({ student, message }) => `${student?.id ?? 'all'}: ${message}`),
  };
}

export function refusalOf(act: () => unknown): string {
  try {
    act();
  } catch (error) {
    expect(error).to.be.instanceOf(UsageError);
    return error.message;
  }
  return expect.fail('It was accepted.');
}
