package katabook.compiler;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Finds the statements and functions that a person wrote, and where their counters can stand. */
class StatementSites extends SiteScanner {
  StatementSites(JavacTask task, CompilationUnitTree unit) throws IOException {
    super(task, unit);
  }

  /** A field's counter is an initializer block before it, which leaves its expression alone. */
  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    boolean takesBlocks =
        isWritten(tree)
            && tree.getKind() != Tree.Kind.INTERFACE
            && tree.getKind() != Tree.Kind.ANNOTATION_TYPE;
    int counted = -1;
    for (Tree member : takesBlocks ? tree.getMembers() : List.<Tree>of()) {
      if (!(member instanceof VariableTree field) || field.getInitializer() == null) continue;
      VariableElement element = (VariableElement) trees.getElement(pathOf(field));
      boolean runs = element.getKind() == ElementKind.FIELD && element.getConstantValue() == null;
      if (!runs || start(field) == counted) continue;
      counted = start(field);
      Site site = site("statement", "", field.getInitializer());
      String binding = element.getModifiers().contains(Modifier.STATIC) ? "static " : "";
      insert(site, counted, binding + "{" + PROBE + ";}");
    }
    return super.visitClass(tree, unused);
  }

  @Override
  public Void visitMethod(MethodTree tree, Void unused) {
    if (!isWritten(tree) || !isWritten(tree.getBody())) return null;
    ClassTree owner = (ClassTree) getCurrentPath().getParentPath().getLeaf();
    boolean isConstructor = tree.getName().contentEquals("<init>");
    String name = (isConstructor ? owner.getSimpleName() : tree.getName()).toString();
    enter(site("function", name, tree), tree.getBody());
    return super.visitMethod(tree, unused);
  }

  @Override
  public Void visitLambdaExpression(LambdaExpressionTree tree, Void unused) {
    Site function = site("function", "", tree);
    if (tree.getBody() instanceof BlockTree block) {
      enter(function, block);
    } else {
      String result = meanings.returnsNothing(getCurrentPath()) ? "" : "return ";
      wrap(tree.getBody(), function, "{" + PROBE + ";", ";}");
      wrap(tree.getBody(), site("statement", "", tree.getBody()), PROBE + ";", "");
      wrap(tree.getBody(), function, result, "");
    }
    return super.visitLambdaExpression(tree, unused);
  }

  @Override
  public Void scan(Tree tree, Void unused) {
    if (tree instanceof BlockTree block) countEach(block.getStatements());
    if (tree instanceof WhileLoopTree loop) countAlone(loop.getStatement());
    if (tree instanceof DoWhileLoopTree loop) countAlone(loop.getStatement());
    if (tree instanceof ForLoopTree loop) countAlone(loop.getStatement());
    if (tree instanceof EnhancedForLoopTree loop) countAlone(loop.getStatement());
    return super.scan(tree, unused);
  }

  /** Its condition is evaluated only where assertions are on. */
  @Override
  public Void visitAssert(AssertTree tree, Void unused) {
    return null;
  }

  @Override
  public Void visitAnnotation(AnnotationTree tree, Void unused) {
    return null;
  }

  /**
   * For statements in a row. They get no braces, which would end the scope of what they declare.
   */
  final void countEach(List<? extends StatementTree> statements) {
    int counted = -1;
    for (StatementTree statement : statements) {
      // `int a = 1, b = 2;` is two trees with one start.
      if (!doesSomething(statement) || start(statement) == counted) continue;
      counted = start(statement);
      Site site = site("statement", "", unlabeled(statement));
      if (callsConstructor(statement)) wrap(statement, site, "", PROBE + ";");
      else wrap(statement, site, PROBE + ";", "");
    }
  }

  /** For the body of a loop or of a branch's arm. */
  final void countAlone(StatementTree statement) {
    if (!doesSomething(statement)) return;
    wrap(statement, site("statement", "", unlabeled(statement)), "{" + PROBE + ";", "}");
  }

  private void enter(Site function, BlockTree body) {
    StatementTree first = body.getStatements().isEmpty() ? null : body.getStatements().get(0);
    if (isWritten(first) && callsConstructor(first)) wrap(first, function, "", PROBE + ";");
    else insert(function, start(body) + 1, PROBE + ";");
  }

  private boolean doesSomething(StatementTree written) {
    StatementTree statement = unlabeled(written);
    if (!isWritten(statement)) return false;
    if (statement instanceof VariableTree variable) return variable.getInitializer() != null;
    return !(statement instanceof BlockTree || statement instanceof ClassTree)
        && statement.getKind() != Tree.Kind.EMPTY_STATEMENT;
  }

  private static StatementTree unlabeled(StatementTree statement) {
    return statement instanceof LabeledStatementTree label
        ? unlabeled(label.getStatement())
        : statement;
  }

  /** Nothing may stand before `this(...)` or `super(...)`, so their counters follow them. */
  private static boolean callsConstructor(StatementTree statement) {
    return statement instanceof ExpressionStatementTree line
        && line.getExpression() instanceof MethodInvocationTree call
        && call.getMethodSelect().toString().matches("(?s)this|(.*\\.)?super");
  }
}
