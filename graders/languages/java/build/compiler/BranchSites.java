package katabook.compiler;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import katabook.agent.Json;

/**
 * Adds the branches that Istanbul knows: `if`, `?:`, `switch`, and the operands of `&&` and `||`.
 *
 * <p>A condition is never passed through a method, which would lose its pattern variables and what
 * it definitely assigns. It is only joined to `(probe || true)` by `&&`, or to `(probe && false)`
 * by `||`, and the compiler sees through both.
 */
final class BranchSites extends StatementSites {
  private static final Pattern UP_TO_SEMICOLON =
      Pattern.compile("(?s)(?:\\s++|//[^\\r\\n]*+|/\\*.*?\\*/)*+;");

  private final Set<Tree> inChains = new HashSet<>();

  BranchSites(JavacTask task, CompilationUnitTree unit) throws IOException {
    super(task, unit);
  }

  @Override
  public Void visitIf(IfTree tree, Void unused) {
    Site site = site("branch", "if", tree);
    countArm(site, tree.getThenStatement());
    if (tree.getElseStatement() != null) {
      countArm(site, tree.getElseStatement());
      return super.visitIf(tree, unused);
    }
    super.visitIf(tree, unused);
    insert(site, end(tree), "else{" + arm(site, tree) + ";}");
    return null;
  }

  @Override
  public Void visitConditionalExpression(ConditionalExpressionTree tree, Void unused) {
    if (meanings.isConstant(getCurrentPath())) return null;
    Site site = site("branch", "cond-expr", tree);
    ExpressionTree condition = tree.getCondition();
    String whenTrue = arm(site, tree.getTrueExpression());
    String whenFalse = arm(site, tree.getFalseExpression());
    if (!Meanings.declaresVariable(condition)) {
      wrap(condition, site, "(", ")&&" + alwaysTrue(whenTrue) + "||" + alwaysFalse(whenFalse));
    } else {
      // `||` would hide the variable. A switch expression leaves an operand's typing as it is.
      wrapInSwitch(site, whenTrue, tree.getTrueExpression());
      wrapInSwitch(site, whenFalse, tree.getFalseExpression());
    }
    return super.visitConditionalExpression(tree, unused);
  }

  @Override
  public Void visitBinary(BinaryTree tree, Void unused) {
    if (isLogical(tree) && !inChains.contains(tree)) {
      if (meanings.isConstant(getCurrentPath())) return null;
      countOperands(site("branch", "binary-expr", tree), tree);
    }
    return super.visitBinary(tree, unused);
  }

  @Override
  public Void visitSwitch(SwitchTree tree, Void unused) {
    List<? extends CaseTree> cases = tree.getCases();
    if (cases.isEmpty()) return super.visitSwitch(tree, unused);
    Site site = site("branch", "switch", tree);
    CaseTree bare = countCases(site, cases);
    super.visitSwitch(tree, unused);
    int brace = end(tree) - 1;
    if (bare != null) insert(site, brace, arm(site, start(bare), brace) + ";");
    return null;
  }

  @Override
  public Void visitSwitchExpression(SwitchExpressionTree tree, Void unused) {
    countCases(site("branch", "switch", tree), tree.getCases());
    return super.visitSwitchExpression(tree, unused);
  }

  /**
   * Labels that share their statements are one arm, as are those of `case 1, 2`.
   *
   * @return The first of the labels at the very end that have no statement, or null.
   */
  private CaseTree countCases(Site site, List<? extends CaseTree> cases) {
    CaseTree first = null;
    for (CaseTree one : cases) {
      if (first == null) first = one;
      if (one.getBody() instanceof StatementTree body) {
        wrap(body, site, "{" + arm(site, start(first), end(body)) + ";", "}");
        countAlone(body);
      } else if (one.getBody() != null) {
        countResult(site, arm(site, start(first), end(one.getBody())), one.getBody());
      } else if (one.getStatements().isEmpty()) {
        continue;
      } else {
        List<? extends StatementTree> statements = one.getStatements();
        String probe = arm(site, start(first), end(statements.get(statements.size() - 1)));
        wrap(statements.get(0), site, probe + ";", "");
        countEach(statements);
      }
      first = null;
    }
    return first;
  }

  /** `case 1 -> value;` becomes `case 1 -> { probes; yield (value); }`. */
  private void countResult(Site branch, String probe, Tree value) {
    Matcher rest = UP_TO_SEMICOLON.matcher(text).region(end(value), text.length());
    wrap(value, branch, "{" + probe + ";", "");
    wrap(value, site("statement", "", value), PROBE + ";", "");
    wrap(value, branch, "yield(", ")");
    insert(branch, rest.lookingAt() ? rest.end() : end(value), "}");
  }

  private void countArm(Site site, StatementTree statement) {
    wrap(statement, site, "{" + arm(site, statement) + ";", "}");
    countAlone(statement);
  }

  private void countOperands(Site site, BinaryTree chain) {
    inChains.add(chain);
    for (ExpressionTree operand : List.of(chain.getLeftOperand(), chain.getRightOperand())) {
      ExpressionTree inner = operand;
      while (inner instanceof ParenthesizedTree group) inner = group.getExpression();
      if (isLogical(inner)) {
        countOperands(site, (BinaryTree) inner);
      } else if (chain.getKind() == Tree.Kind.CONDITIONAL_AND) {
        wrap(operand, site, alwaysTrue(arm(site, operand)) + "&&", "");
      } else {
        wrap(operand, site, alwaysFalse(arm(site, operand)) + "||", "");
      }
    }
  }

  private void wrapInSwitch(Site site, String probe, ExpressionTree operand) {
    String cast = meanings.narrowingOf(pathOf(operand));
    wrap(operand, site, " switch(" + probe + "?0:0){default->" + cast + "(", ");}");
  }

  private String arm(Site site, Tree tree) {
    return arm(site, start(tree), end(tree));
  }

  /** Adds an arm to a branch, and gives the call that reports it. */
  private static String arm(Site site, int start, int end) {
    site.arms().add(Json.object("start", start, "end", end));
    return "#" + (site.arms().size() - 1);
  }

  private static String alwaysTrue(String probe) {
    return "(" + probe + "||true)";
  }

  private static String alwaysFalse(String probe) {
    return "(" + probe + "&&false)";
  }

  private static boolean isLogical(Tree tree) {
    return tree.getKind() == Tree.Kind.CONDITIONAL_AND
        || tree.getKind() == Tree.Kind.CONDITIONAL_OR;
  }
}
