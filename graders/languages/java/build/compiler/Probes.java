package katabook.compiler;

import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/** Spells out the type of a cell's variable, which `var` leaves unsaid, so that a field can have it. */
final class Probes extends TreePathScanner<Void, Void> {
  /** A bound may mention its own type, as in `E extends Enum<E>`. */
  private static final int MAX_DEPTH = 12;

  private final Trees trees;
  private final Types types;
  private final String variable;
  private final Map<String, Object> byFile;

  /** Puts the type of each variable with this name into `byFile`, where javac could work it out. */
  Probes(JavacTask task, String variable, Map<String, Object> byFile) {
    trees = Trees.instance(task);
    types = task.getTypes();
    this.variable = variable;
    this.byFile = byFile;
  }

  @Override
  public Void visitVariable(VariableTree tree, Void unused) {
    if (!tree.getName().contentEquals(variable)) return null;
    Element element = trees.getElement(getCurrentPath());
    String file = MemoryFiles.pathOf(getCurrentPath().getCompilationUnit().getSourceFile());
    if (element != null) byFile.put(file, spell(element.asType(), 0));
    return null;
  }

  /** The nearest type that can be written in source. */
  private String spell(TypeMirror type, int depth) {
    if (type.getKind().isPrimitive()) return type.getKind().name().toLowerCase(Locale.ROOT);
    return switch (type.getKind()) {
      case ARRAY -> spell(((ArrayType) type).getComponentType(), depth) + "[]";
      case DECLARED -> spellClass((DeclaredType) type, depth);
      case INTERSECTION -> spell(firstUseful(((IntersectionType) type).getBounds()), depth);
      case TYPEVAR -> spell(((TypeVariable) type).getUpperBound(), depth);
      case WILDCARD -> spellWildcard((WildcardType) type, depth);
      default -> "java.lang.Object";
    };
  }

  private String spellClass(DeclaredType type, int depth) {
    TypeElement element = (TypeElement) type.asElement();
    if (!canBeNamed(element)) return spell(firstUseful(types.directSupertypes(type)), depth);
    String name = element.getQualifiedName().toString();
    if (depth > MAX_DEPTH) return name;
    if (type.getEnclosingType() instanceof DeclaredType outer) {
      name = spell(outer, depth + 1) + "." + element.getSimpleName();
    }
    StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
    for (TypeMirror argument : type.getTypeArguments()) arguments.add(spell(argument, depth + 1));
    return name + arguments;
  }

  private String spellWildcard(WildcardType type, int depth) {
    if (type.getExtendsBound() != null) return "? extends " + spell(type.getExtendsBound(), depth);
    return type.getSuperBound() == null ? "?" : "? super " + spell(type.getSuperBound(), depth);
  }

  private static boolean canBeNamed(TypeElement type) {
    NestingKind nesting = type.getNestingKind();
    if (nesting == NestingKind.ANONYMOUS || nesting == NestingKind.LOCAL) return false;
    boolean isJdk = type.getQualifiedName().toString().startsWith("java.");
    return isJdk
        ? type.getModifiers().contains(Modifier.PUBLIC)
        : !type.getModifiers().contains(Modifier.PRIVATE);
  }

  private static TypeMirror firstUseful(List<? extends TypeMirror> supertypes) {
    boolean startsWithObject = supertypes.get(0).toString().equals("java.lang.Object");
    return supertypes.get(startsWithObject && supertypes.size() > 1 ? 1 : 0);
  }
}
