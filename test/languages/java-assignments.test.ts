import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { unzipSync, zipSync } from 'fflate';
import { findJdk } from '../../graders/languages/java/jdk';
import { type Files, folderWith, REPOSITORY } from '../support/files';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';
import { expectOutcomes } from './java-support';

describe("A Java course's libraries", () => {
  needs('java');
  const CLASSES = ['Keys', 'Screen', 'lab/util/Dice'];
  let course: Files;
  before(async () => {
    const out = folderWith();
    const sources = CLASSES.map((name) =>
      join(REPOSITORY, 'test/data/java-library', `${name}.java`),
    );
    execFileSync(join(dirname((await findJdk()).executable), 'javac'), [
      '-J-XX:TieredStopAtLevel=1',
      '-d',
      out,
      ...sources,
    ]);
    const classes = CLASSES.map((name) => [
      `${name}.class`,
      readFileSync(join(out, `${name}.class`)),
    ]);
    const jar = zipSync({
      ...Object.fromEntries(classes),
      'lab/util/maker.txt': Buffer.from('Acme'),
    });
    course = { 'exercises/sample/lib/lab.jar': jar };
  });
  const setup = { libraries: ['lib/lab.jar'] };

  const SIM = {
    'Sim.java': `
      package homework;
      import lab.util.Dice;
      public class Sim {
        public static void main(String[] args) {
          double sum = 0;
          while (!Keys.isEmpty()) sum += Keys.readDouble();
          Screen.printf("%.2e%n", sum);
          Screen.close();
        }
        static int roll() { return Dice.roll(1_000_000_000); }
        static int rolls() { Dice.roll(6); return Dice.rolls; }
        static String maker() throws Exception { return Dice.maker(); }
      }`,
  };

  it('are loaded afresh for each part, with their streams, counters and chance', async () => {
    const probes = {
      first: [{ run: 'Sim', stdin: '1e-30\n2e-30\n' }, '3.00e-30'],
      second: [{ run: 'Sim', stdin: '5' }, '5.00e+00'],
      'Sim.rolls()': '1',
      'Sim.rolls(), Sim.rolls()': '1 2',
      "Sim.rolls(), student['lab.util.Dice'].rolls": '1 1',
      'Sim.maker()': 'Acme',
      'Sim.roll()': /^\d+$/,
      '0 + Sim.roll()': /^\d+$/,
    } satisfies Parameters<typeof expectOutcomes>[1];
    const rolls = async () =>
      (await expectOutcomes(SIM, probes, { setup, course })).cases
        .slice(-2)
        .map(({ parts }) => parts[0].actual);
    const [once, again] = [await rolls(), await rolls()];
    expect(again).to.deep.equal(once);
    expect(once[0]).not.to.equal(once[1]);
  });

  it('leave the work ungraded where they need a newer Java', async () => {
    const keys = Buffer.from(
      unzipSync(course['exercises/sample/lib/lab.jar'] as Uint8Array)['Keys.class'],
    );
    keys.writeUInt16BE(44 + 99, 6);
    const result = await grade(SIM, {
      exercise: JSON.stringify({ languages: { java: { files: ['Sim.java'], ...setup } } }),
      cases: '[{ name: Runs, run: Sim, stdout: "0.00e+00" }]',
      course: { 'exercises/sample/lib/lab.jar': zipSync({ 'Keys.class': keys }) },
    });
    expect(result.status).to.equal('ungraded');
    expect(result.reason).to.match(/lab.jar needs Java 99.*Install a JDK/);
  });

  it('never stand in for a file that was to be handed in', async () => {
    const probes = { 'Keys.isEmpty()': 'not-found', 'Sim.rolls()': '1' };
    await expectOutcomes(SIM, probes, { setup, course, files: ['Sim.java', 'Keys.java'] });
  });
});

describe('A Java assignment in packages, with support code', () => {
  needs('java');
  const handedIn = {
    'project/src/shop/model/Bag.java': `
      package shop.model;
      import java.util.*;
      public class Bag<T extends Comparable<? super T>> implements Iterable<T> {
        private final List<T> items = new ArrayList<>();
        public void add(T item) { items.add(item); }
        public T best(Comparator<? super T> order) { return Collections.max(items, order); }
        public static <E> void sort(E[] array, Comparator<? super E> order) { Arrays.sort(array, order); }
        public static Comparator<String> byLength() { return Comparator.comparing(String::length); }
        public static class Backwards implements Comparator<Integer> {
          public int compare(Integer a, Integer b) { return b - a; }
        }
        public Iterator<T> iterator() {
          return new Iterator<>() {
            int at;
            public boolean hasNext() { return at < items.size(); }
            public T next() { if (!hasNext()) throw new NoSuchElementException(); return items.get(at++); }
          };
        }
        int secret() { return 42; }
      }`,
    'project/src/shop/app/Totals.java': `
      package shop.app;
      import java.io.*;
      import java.nio.file.*;
      import shop.model.Bag;
      public class Totals {
        public static void main(String[] args) throws IOException {
          Bag<String> bag = new Bag<>();
          for (String line : Files.readAllLines(Path.of(args[0]))) bag.add(line.split(",")[0]);
          new File("out").mkdir();
          try (PrintWriter out = new PrintWriter(new FileWriter("out/best.csv", true))) {
            out.println(bag.best(Bag.byLength()));
          }
        }
      }`,
  };
  const files = ['shop/model/Bag.java', 'shop/app/Totals.java'];
  const fixtures = {
    'support/java/shop/model/Peek.java':
      'package shop.model; public class Peek { public static int at(Bag<?> bag) { return bag.secret(); } }',
    'support/java/Orders.java':
      'class Orders { static java.util.Comparator<String> last = (a, b) -> a.charAt(1) - b.charAt(1); }',
  };
  const filled = "const bag = new Bag(); bag.add('ab'); bag.add('Za'); bag.add('c!!');";
  const after = (code: string, printed: string | RegExp): [object, string | RegExp] => [
    { script: `${filled} ${code}` },
    printed,
  ];

  it('reaches generics, iterators and comparators through stand-ins', async () => {
    await expectOutcomes(
      handedIn,
      {
        loop: after("console.log([...bag].join(' '));", 'ab Za c!!'),
        'two iterators': after(
          'const [a, b] = [bag.iterator(), bag.iterator()]; a.next(); console.log(a.next(), b.next(), a.hasNext());',
          'Za ab true',
        ),
        'new Bag().iterator().next()': /^error: .*NoSuchElementException/,
        'bag.iterator().remove()': after('bag.iterator().remove();', /UnsupportedOperation/),
        "the student's comparator": after('console.log(bag.best(Bag.byLength()));', 'c!!'),
        "the course's": after('console.log(bag.best(student.Orders.last));', 'ab'),
        "the JDK's": after(
          "console.log(bag.best(student['java.util.Comparator'].reverseOrder()), bag.best(student['java.lang.String'].CASE_INSENSITIVE_ORDER));",
          'Za Za',
        ),
        "Bag.byLength().reversed().compare('a', 'bb')": '1',
        "const a = [1, 3, 2]; Bag.sort(a, new student.Backwards()); console.log(a.join(' '));":
          '3 2 1',
        'student.Peek.at(new Bag())': '42',
        'new student.ArrayList()': 'not-found',
        "new student['java.util.Nothing']()": 'not-found',
      },
      { files, fixtures },
    );
  });

  it("does not let the JDK's class stand in for one that was not handed in", async () => {
    const user =
      'import java.util.*; class User { static int size() { return new Stack<>().size(); } }';
    await expectOutcomes(
      handedIn,
      { 'student.User.size()': /^not-compiled: .*cannot find symbol/ },
      { files: [...files, 'Stack.java'], fixtures: { 'support/java/User.java': user } },
    );
  });

  it('reads and writes data files, in a new folder for each part', async () => {
    const writing = (name: string, rows: string, best: string) => ({
      name,
      run: 'shop.app.Totals',
      args: ['data/in.csv'],
      inputs: { 'data/in.csv': rows },
      writes: { 'out/best.csv': best },
    });
    const result = await grade(handedIn, {
      exercise: JSON.stringify({ languages: { java: { files } } }),
      cases: JSON.stringify([
        writing('One', 'fig,1\r\ncafé,2\r\n', 'café\n'),
        writing('Two', 'plum,1', 'plum\n'),
        writing('Three', 'plum,1', 'pear\n'),
      ]),
    });
    expect(statuses(result)).to.deep.equal(['passed', 'passed', 'failed']);
    expect(result.notes.join()).not.to.contain('package');
  });
});

describe('Java AWT with no screen', () => {
  needs('java');
  it('draws, writes and reads pictures', async () => {
    const handedIn = {
      'Art.java': `
        import java.awt.*;
        import java.awt.image.BufferedImage;
        import java.io.File;
        import javax.imageio.ImageIO;
        public class Art {
          static Color invert(Color c) { return new Color(~c.getRGB()); }
          static BufferedImage square(Color color) {
            BufferedImage image = new BufferedImage(32, 32, BufferedImage.TYPE_INT_RGB);
            Graphics2D pen = image.createGraphics();
            pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            pen.setColor(color);
            pen.fillOval(0, 0, 32, 32);
            return image;
          }
          static int through(String format) throws Exception {
            File file = new File("art." + format);
            ImageIO.write(square(Color.WHITE), format, file);
            return new Color(ImageIO.read(file).getRGB(16, 16)).getRed();
          }
          static boolean writes() {
            BufferedImage image = square(Color.BLACK);
            image.createGraphics().drawString("Hi", 2, 20);
            return java.util.Arrays.stream(image.getRGB(0, 0, 32, 32, null, 0, 32)).distinct().count() > 1;
          }
          static void opens() { new javax.swing.JFrame(); }
        }`,
    };
    await expectOutcomes(handedIn, {
      "Art.invert(new student['java.awt.Color'](255, 0, 5)).getBlue()": '250',
      "Art.square(student['java.awt.Color'].BLUE).getRGB(16, 16) & 0xffffff": '255',
      "Art.through('png')": '255',
      "Art.through('jpg') > 240": 'true',
      'Art.writes()': 'true',
      'Art.opens()': /^error: .*HeadlessException/,
    });
  });
});
