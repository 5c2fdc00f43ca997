package katabook.compiler;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;

/** Finds whether a hash table serves only to look things up, so that its order never shows. */
final class Lookups extends TreePathScanner<Void, Void> {
  private static final Set<String> BLIND_TO_ORDER =
      Set.of(
          ("add addAll clear compute computeIfAbsent computeIfPresent contains containsKey get "
                  + "getOrDefault isEmpty merge put putAll putIfAbsent remove replace size")
              .split(" "));

  private final Trees trees;
  private final Element variable;
  private boolean hasOtherUse;

  private Lookups(Trees trees, Element variable) {
    this.trees = trees;
    this.variable = variable;
  }

  /** For a `new` whose result goes straight into a local variable or a private field. */
  static boolean areAllThatUse(TreePath creation, Trees trees) {
    TreePath parent = creation.getParentPath();
    Element variable = null;
    if (parent.getLeaf() instanceof VariableTree) variable = trees.getElement(parent);
    if (parent.getLeaf() instanceof AssignmentTree assignment && isStatement(parent)) {
      variable = trees.getElement(new TreePath(parent, assignment.getVariable()));
    }
    if (variable == null) return false;
    boolean isLocal = variable.getKind() == ElementKind.LOCAL_VARIABLE;
    if (!isLocal && !variable.getModifiers().contains(Modifier.PRIVATE)) return false;
    // A record gives its private fields away through methods that are in no source.
    if (variable.getEnclosingElement().getKind() == ElementKind.RECORD) return false;
    Lookups lookups = new Lookups(trees, variable);
    lookups.scan(creation.getCompilationUnit(), null);
    return !lookups.hasOtherUse;
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void unused) {
    if (tree.getName().equals(variable.getSimpleName())) noteUse(tree);
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
    if (tree.getIdentifier().equals(variable.getSimpleName())) noteUse(tree);
    return super.visitMemberSelect(tree, unused);
  }

  /** It goes by the name, since javac copies the element of a generic class's field. */
  private void noteUse(Tree use) {
    TreePath parent = getCurrentPath().getParentPath();
    boolean isLookup =
        parent.getLeaf() instanceof MemberSelectTree call
            && BLIND_TO_ORDER.contains(call.getIdentifier().toString());
    boolean isWrite =
        parent.getLeaf() instanceof AssignmentTree assignment && assignment.getVariable() == use;
    Element used = trees.getElement(getCurrentPath());
    hasOtherUse |= !isLookup && !isWrite && (used == null || used.getKind() == variable.getKind());
  }

  private static boolean isStatement(TreePath expression) {
    return expression.getParentPath().getLeaf().getKind() == Tree.Kind.EXPRESSION_STATEMENT;
  }
}
