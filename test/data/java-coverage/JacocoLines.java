import java.io.File;
import org.jacoco.core.analysis.*;
import org.jacoco.core.tools.ExecFileLoader;

/** Prints what JaCoCo makes of its data, the first argument, and a folder of classes. */
public class JacocoLines {
  public static void main(String[] args) throws Exception {
    ExecFileLoader data = new ExecFileLoader();
    data.load(new File(args[0]));
    CoverageBuilder builder = new CoverageBuilder();
    new Analyzer(data.getExecutionDataStore(), builder).analyzeAll(new File(args[1]));
    for (ISourceFileCoverage file : builder.getSourceFiles()) {
      print(file, "branches", 0, file.getBranchCounter());
      print(file, "functions", 0, file.getMethodCounter());
      for (int line = file.getFirstLine(); line <= file.getLastLine(); line++) {
        ICounter instructions = file.getLine(line).getInstructionCounter();
        if (instructions.getTotalCount() > 0) print(file, "lines", line, instructions);
      }
    }
  }

  static void print(ISourceFileCoverage file, String kind, int line, ICounter counter) {
    System.out.printf(
        "%s %s %d %d %d%n",
        file.getName(), kind, line, counter.getCoveredCount(), counter.getTotalCount());
  }
}
