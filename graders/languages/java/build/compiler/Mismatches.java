package katabook.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import katabook.agent.Json;

/** Finds the calls that an error may be about, each as a `Mismatch`: see compiler-process.ts. */
final class Mismatches extends TreePathScanner<Void, Void> {
  private final JavacTask task;
  private final Trees trees;
  private final CompilationUnitTree unit;
  private final Diagnostic<?> error;
  private final List<Object> calls = new ArrayList<>();

  private Mismatches(JavacTask task, CompilationUnitTree unit, Diagnostic<?> error) {
    this.task = task;
    this.unit = unit;
    this.error = error;
    trees = Trees.instance(task);
  }

  /** The likeliest comes first. */
  static List<Object> at(Diagnostic<?> error, CompilationUnitTree unit, JavacTask task) {
    Mismatches scanner = new Mismatches(task, unit, error);
    scanner.scan(new TreePath(unit), null);
    return scanner.calls;
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    if (call.getMethodSelect() instanceof MemberSelectTree select) {
      TreePath receiver = new TreePath(pathOf(select), select.getExpression());
      String name = select.getIdentifier().toString();
      add(receiver, name, call.getArguments(), isTheError(select));
    }
    return super.visitMethodInvocation(call, unused);
  }

  @Override
  public Void visitNewClass(NewClassTree call, Void unused) {
    boolean isUnresolved = isTheError(call) && !error.getCode().endsWith("prob.found.req");
    add(pathOf(call.getIdentifier()), null, call.getArguments(), isUnresolved);
    return super.visitNewClass(call, unused);
  }

  /** `name` is null for a constructor. */
  private void add(
      TreePath receiver, String name, List<? extends ExpressionTree> args, boolean isUnresolved) {
    boolean inArgument =
        error.getCode().endsWith("prob.found.req") && args.stream().anyMatch(this::isTheError);
    boolean inSignature = isUnresolved || inArgument;
    if (!inSignature && (name == null || !isUsedByTheError(getCurrentPath()))) return;
    if (!(trees.getTypeMirror(receiver) instanceof DeclaredType type)) return;
    TypeElement owner = (TypeElement) type.asElement();
    TreePath declaration = trees.getPath(owner);
    if (declaration == null) return;

    List<Object> members = new ArrayList<>();
    for (Element member :
        name == null ? owner.getEnclosedElements() : task.getElements().getAllMembers(owner)) {
      ElementKind kind = name == null ? ElementKind.CONSTRUCTOR : ElementKind.METHOD;
      if (member.getKind() != kind || trees.getTree(member.getEnclosingElement()) == null) continue;
      String memberName = (name == null ? owner : member).getSimpleName().toString();
      String header = header((ExecutableElement) member, memberName);
      members.add(Json.object("name", memberName, "header", header));
    }
    calls.add(
        Json.object(
            "file", MemoryFiles.pathOf(declaration.getCompilationUnit().getSourceFile()),
            "owner", owner.getSimpleName().toString(),
            "name", name,
            "isStatic", name != null && trees.getElement(receiver) instanceof TypeElement,
            "args", args.stream().map(this::typeOf).toList(),
            "inSignature", inSignature,
            "members", members));
  }

  /** Whether the error is in the call's result, or in the operation or call that takes it. */
  private boolean isUsedByTheError(TreePath call) {
    Tree user = call.getParentPath().getLeaf();
    return isTheError(call.getLeaf())
        || (user instanceof MethodInvocationTree outer
            ? isTheError(outer.getMethodSelect())
            : user instanceof ExpressionTree && isTheError(user));
  }

  private boolean isTheError(Tree tree) {
    return trees.getSourcePositions().getStartPosition(unit, tree) == error.getStartPosition()
        && trees.getSourcePositions().getEndPosition(unit, tree) == error.getEndPosition();
  }

  private String typeOf(Tree argument) {
    TypeMirror type = trees.getTypeMirror(pathOf(argument));
    return switch (type == null ? TypeKind.NONE : type.getKind()) {
      case DECLARED, ARRAY, TYPEVAR -> task.getTypes().erasure(type).toString();
      case NULL -> "null";
      case VOID -> "void";
      default -> type != null && type.getKind().isPrimitive() ? type.toString() : "?";
    };
  }

  private static String header(ExecutableElement member, String name) {
    StringBuilder text = new StringBuilder();
    member.getModifiers().forEach(modifier -> text.append(modifier).append(' '));
    if (member.getKind() == ElementKind.METHOD) text.append(member.getReturnType()).append(' ');
    text.append(name)
        .append(
            member.getParameters().stream()
                .map(parameter -> parameter.asType() + " " + parameter.getSimpleName())
                .collect(Collectors.joining(", ", "(", ")")));
    if (!member.getThrownTypes().isEmpty()) text.append(" throws ").append(member.getThrownTypes());
    return text.toString();
  }

  private TreePath pathOf(Tree child) {
    return new TreePath(getCurrentPath(), child);
  }
}
