package katabook.compiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import katabook.agent.Json;

/** Collects what a repair needs to know and only the compiler can tell. */
final class Survey extends TreePathScanner<Void, Void> {
  private static final String LOST_FIELD_TYPE = "katabook.agent.hooks.NotCompiled";

  /** A `TypeFacts` for each named class. */
  final List<Object> types = new ArrayList<>();

  /** As problems. Some would compile, as `"" + field` does, and would then read a wrong value. */
  final List<Object> usesOfLostFields = new ArrayList<>();

  /** That is no error to the compiler, so the build must be stopped to stub it. */
  boolean foundLostOverride;

  private final Trees trees;
  private final Inheritance inheritance;
  private final List<?> lostMethods;

  Survey(JavacTask task, List<?> lostMethods) {
    this.lostMethods = lostMethods;
    trees = Trees.instance(task);
    inheritance = new Inheritance(task.getElements(), task.getTypes());
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    if (trees.getElement(getCurrentPath()) instanceof TypeElement type && nameOf(type) != null) {
      List<Object> gaps = new ArrayList<>();
      for (ExecutableElement method : inheritance.inheritedBy(type)) {
        boolean isOwed = inheritance.isOwedBy(type, method);
        if (!isOwed && !wasMeantToBeOverridden(type, method)) continue;
        String name = method.getSimpleName().toString();
        String header = inheritance.headerIn(type, method);
        gaps.add(Json.object("name", name, "header", header, "isOwed", isOwed));
        foundLostOverride |= !isOwed;
      }
      types.add(
          Json.object(
              "file", file(),
              "name", nameOf(type),
              "firstCall", inheritance.firstCallParameters(type),
              "gaps", gaps));
    }
    return super.visitClass(tree, unused);
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void unused) {
    noteUse(tree);
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
    noteUse(tree);
    return super.visitMemberSelect(tree, unused);
  }

  private void noteUse(Tree tree) {
    Element element = trees.getElement(getCurrentPath());
    if (element == null || element.getKind() != ElementKind.FIELD) return;
    if (!element.asType().toString().equals(LOST_FIELD_TYPE)) return;
    long offset =
        trees.getSourcePositions().getStartPosition(getCurrentPath().getCompilationUnit(), tree);
    String name = element.getSimpleName().toString();
    usesOfLostFields.add(
        Json.object("file", file(), "offset", offset, "code", "lost.field", "message", name));
  }

  private boolean wasMeantToBeOverridden(TypeElement type, ExecutableElement method) {
    String name = file() + ":" + nameOf(type) + "." + method.getSimpleName() + "/";
    return lostMethods.contains(name) || lostMethods.contains(name + method.getParameters().size());
  }

  private String file() {
    return MemoryFiles.pathOf(getCurrentPath().getCompilationUnit().getSourceFile());
  }

  /** As in `Outer.Inner`. Null for a class inside a method. */
  private static String nameOf(TypeElement type) {
    if (type.getNestingKind() == NestingKind.TOP_LEVEL) return type.getSimpleName().toString();
    if (type.getNestingKind() != NestingKind.MEMBER) return null;
    String outer = nameOf((TypeElement) type.getEnclosingElement());
    return outer == null ? null : outer + "." + type.getSimpleName();
  }
}
