package katabook.compiler;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** What a counter must not change, and only an analyzed tree can tell. */
final class Meanings {
  private final Trees trees;
  private final Elements elements;

  Meanings(JavacTask task) {
    trees = Trees.instance(task);
    elements = task.getElements();
  }

  /** Whether it is a constant expression, which may be a label, be narrowed, or be interned. */
  boolean isConstant(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof LiteralTree literal) return literal.getValue() != null;
    if (tree instanceof ParenthesizedTree group) return areConstant(path, group.getExpression());
    if (tree instanceof UnaryTree unary) return areConstant(path, unary.getExpression());
    if (tree instanceof BinaryTree binary) {
      return areConstant(path, binary.getRightOperand(), binary.getLeftOperand());
    }
    if (tree instanceof ConditionalExpressionTree choice) {
      return areConstant(
          path, choice.getCondition(), choice.getTrueExpression(), choice.getFalseExpression());
    }
    if (tree instanceof TypeCastTree cast) {
      TypeMirror type = trees.getTypeMirror(path);
      boolean isPlain = type.getKind().isPrimitive() || type.toString().equals("java.lang.String");
      return isPlain && areConstant(path, cast.getExpression());
    }
    return trees.getElement(path) instanceof VariableElement variable
        && variable.getConstantValue() != null;
  }

  /**
   * The cast that a constant operand of `?:` gets for nothing, as the 0 in `found ? letter : 0`.
   */
  String narrowingOf(TreePath operand) {
    TypeKind whole = trees.getTypeMirror(operand.getParentPath()).getKind();
    boolean isNarrow = whole == TypeKind.BYTE || whole == TypeKind.SHORT || whole == TypeKind.CHAR;
    return isNarrow && isConstant(operand) ? "(" + whole.name().toLowerCase(Locale.ROOT) + ")" : "";
  }

  /** Whether the method that a lambda implements is `void`. */
  boolean returnsNothing(TreePath lambda) {
    TypeMirror target = trees.getTypeMirror(lambda);
    List<? extends TypeMirror> bounds =
        target instanceof IntersectionType both ? both.getBounds() : List.of(target);
    for (TypeMirror bound : bounds) {
      TypeElement type = (TypeElement) ((DeclaredType) bound).asElement();
      List<ExecutableElement> methods = ElementFilter.methodsIn(elements.getAllMembers(type));
      for (ExecutableElement method : methods) {
        // What an interface may repeat of `Object` is never void.
        if (method.getModifiers().contains(Modifier.ABSTRACT)
            && method.getReturnType().getKind() == TypeKind.VOID
            && methods.stream().noneMatch(other -> elements.overrides(other, method, type))) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean declaresVariable(Tree condition) {
    boolean[] found = {false};
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitBindingPattern(BindingPatternTree pattern, Void unused) {
        found[0] = true;
        return null;
      }
    }.scan(condition, null);
    return found[0];
  }

  private boolean areConstant(TreePath parent, Tree... children) {
    for (Tree child : children) {
      if (!isConstant(new TreePath(parent, child))) return false;
    }
    return true;
  }
}
