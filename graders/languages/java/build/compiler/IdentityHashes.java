package katabook.compiler;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/**
 * Finds whether code can observe an identity hash: by asking for it, through the order of a hash
 * table, or in the text of an object that has no `toString`.
 */
final class IdentityHashes extends TreePathScanner<Void, Void> {
  /** The JDK's static methods that give a hash table. */
  private static final Set<String> TABLE_FACTORIES =
      Set.of("newHashMap", "newHashSet", "newKeySet");

  private static final Set<String> TABLE_COLLECTORS =
      Set.of(
          "toSet", "toUnmodifiableSet", "toMap", "toUnmodifiableMap", "toConcurrentMap",
          "groupingBy", "groupingByConcurrent");
  private static final Set<String> HASHING = Set.of("hash", "hashCode", "deepHashCode");
  private static final Set<String> PRINTING =
      Set.of("print", "println", "printf", "format", "formatted", "valueOf", "append");

  private final Trees trees;
  private final Hashing hashing;
  boolean found;

  IdentityHashes(JavacTask task) {
    trees = Trees.instance(task);
    hashing = new Hashing(trees, task.getTypes());
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    if (trees.getElement(getCurrentPath()) instanceof TypeElement type) {
      found |= hashing.ordersByIdentity(type.asType());
    }
    return super.visitClass(tree, unused);
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void unused) {
    found |=
        hashing.ordersByIdentity(typeOf(tree)) && !Lookups.areAllThatUse(getCurrentPath(), trees);
    return super.visitNewClass(tree, unused);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
    String name = tree.getName().toString();
    TypeMirror owner = typeOf(tree.getQualifierExpression());
    if (tree.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      // `HashSet::new` is raw, and the supplier that it stands for has the types.
      found |= hashing.ordersByIdentity(owner) && hashing.mayHoldIdentityKeys(typeOf(tree), -1);
    } else if (HASHING.contains(name) || TABLE_FACTORIES.contains(name)) {
      found |= !hashing.isByValue(owner);
    }
    return super.visitMemberReference(tree, unused);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
    Element method = trees.getElement(new TreePath(getCurrentPath(), tree.getMethodSelect()));
    String name = method.getSimpleName().toString();
    boolean isBare = tree.getArguments().isEmpty();
    if (name.equals("hashCode") && isBare) {
      found |= !hashing.isByValue(receiverOf(tree, method));
    } else if (name.equals("toString") && isBare) {
      found |= hashing.showsIdentity(receiverOf(tree, method), true);
    } else if (Hashing.isOfJdk(method.getEnclosingElement())) {
      found |= jdkMethodSees(name, tree, (ExecutableElement) method);
    }
    return super.visitMethodInvocation(tree, unused);
  }

  private boolean jdkMethodSees(String name, MethodInvocationTree call, ExecutableElement method) {
    if (TABLE_FACTORIES.contains(name)) return hashing.mayHoldIdentityKeys(typeOf(call));
    if (TABLE_COLLECTORS.contains(name)) {
      // With a supplier, the table is made by code that is looked at by itself.
      boolean hasSupplier = method.asType().toString().contains("java.util.function.Supplier");
      return !hasSupplier && hashing.mayHoldIdentityKeys(typeOf(call), 2);
    }
    boolean takesItems = method.getEnclosingElement().getSimpleName().contentEquals("Arrays");
    for (ExpressionTree arg : call.getArguments()) {
      if (PRINTING.contains(name)) {
        TypeMirror type = typeOf(arg);
        boolean isText = type instanceof ArrayType && type.toString().equals("char[]");
        if (!isText && hashing.showsIdentity(type, false)) return true;
      } else if (HASHING.contains(name)) {
        TypeMirror type = typeOf(arg);
        for (boolean opens = takesItems; opens && type instanceof ArrayType array; ) {
          type = array.getComponentType();
          opens = name.equals("deepHashCode");
        }
        if (!hashing.isByValue(type)) return true;
      }
    }
    return false;
  }

  @Override
  public Void visitBinary(BinaryTree tree, Void unused) {
    if (tree.getKind() == Tree.Kind.PLUS) {
      found |= hashing.showsIdentity(typeOf(tree.getLeftOperand()), false);
      found |= hashing.showsIdentity(typeOf(tree.getRightOperand()), false);
    }
    return super.visitBinary(tree, unused);
  }

  @Override
  public Void visitCompoundAssignment(CompoundAssignmentTree tree, Void unused) {
    found |= hashing.showsIdentity(typeOf(tree.getExpression()), false);
    return super.visitCompoundAssignment(tree, unused);
  }

  private TypeMirror receiverOf(MethodInvocationTree call, Element method) {
    return call.getMethodSelect() instanceof MemberSelectTree select
        ? typeOf(select.getExpression())
        : method.getEnclosingElement().asType();
  }

  private TypeMirror typeOf(Tree tree) {
    return trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
  }
}
