package katabook.compiler;

import com.sun.source.util.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** What a static type says about the hashes of its values. In doubt, they are identity hashes. */
final class Hashing {
  private static final Set<String> TABLES =
      Set.of(
          "java.util.HashMap",
          "java.util.HashSet",
          "java.util.Hashtable",
          "java.util.concurrent.ConcurrentHashMap");

  private static final Set<String> ROOTS =
      Set.of("java.lang.Object", "java.lang.Enum", "java.lang.Record");

  private final Trees trees;
  private final Types types;

  /** The records being looked into, since one may hold its own kind. */
  private final Set<Element> open = new HashSet<>();

  Hashing(Trees trees, Types types) {
    this.trees = trees;
    this.types = types;
  }

  static boolean isOfJdk(Element type) {
    return nameOf(type).startsWith("java.");
  }

  /** Whether it is a hash table whose order may come from identity hashes. */
  boolean ordersByIdentity(TypeMirror type) {
    for (DeclaredType next = classOf(type); next != null; next = superclassOf(next)) {
      String name = nameOf(next.asElement());
      if (name.startsWith("java.util.LinkedHash")) return false;
      if (TABLES.contains(name)) return mayHoldIdentityKeys(next);
    }
    return false;
  }

  /** For one of the JDK's collections or maps, whose first type argument is that of its keys. */
  boolean mayHoldIdentityKeys(TypeMirror table) {
    DeclaredType type = classOf(table);
    return !isGenericOfJdk(type) || !isByValue(type.getTypeArguments().get(0));
  }

  /** For the table that is a type's argument at `index`, which counts from the end if negative. */
  boolean mayHoldIdentityKeys(TypeMirror holder, int index) {
    DeclaredType type = classOf(holder);
    if (!isGenericOfJdk(type)) return true;
    List<? extends TypeMirror> args = type.getTypeArguments();
    return mayHoldIdentityKeys(args.get(Math.floorMod(index, args.size())));
  }

  /** A `hashCode` that is written in the sources counts, because its own calls are looked at. */
  boolean isByValue(TypeMirror value) {
    if (value.getKind().isPrimitive() || value.getKind() == TypeKind.NULL) return true;
    DeclaredType type = classOf(value);
    for (DeclaredType next = type; next != null; next = superclassOf(next)) {
      TypeElement element = (TypeElement) next.asElement();
      if (ROOTS.contains(nameOf(element))) return false;
      ExecutableElement method = declared(element, "hashCode");
      if (method == null) continue;
      if (isOfJdk(element)) return hasValueArguments(next);
      if (trees.getTree(method) != null) return !method.getModifiers().contains(Modifier.ABSTRACT);
      return element.getKind() == ElementKind.RECORD && hasValueFields(next);
    }
    return false;
  }

  /**
   * Whether its text is known to end in an identity hash. Most values of the types Object and T have
   * a text of their own, so Object counts only where `toString` is called by name.
   */
  boolean showsIdentity(TypeMirror value, boolean isAskedByName) {
    if (value instanceof ArrayType) return true;
    if (value.getKind() != TypeKind.DECLARED) return false;
    DeclaredType type = (DeclaredType) value;
    if (type.asElement().getModifiers().contains(Modifier.ABSTRACT)) return false;
    if (nameOf(type.asElement()).equals("java.lang.Object")) return isAskedByName;
    while (declared(type.asElement(), "toString") == null) type = superclassOf(type);
    // A thread's text has its number, which counts up as the hashes do.
    return Set.of("java.lang.Object", "java.lang.Thread").contains(nameOf(type.asElement()));
  }

  private static boolean isGenericOfJdk(DeclaredType type) {
    return type != null && isOfJdk(type.asElement()) && !type.getTypeArguments().isEmpty();
  }

  private boolean hasValueArguments(DeclaredType type) {
    List<? extends TypeMirror> args = type.getTypeArguments();
    boolean isRaw = args.size() < ((TypeElement) type.asElement()).getTypeParameters().size();
    return !isRaw && args.stream().allMatch(this::isByValue);
  }

  private boolean hasValueFields(DeclaredType record) {
    TypeElement element = (TypeElement) record.asElement();
    // A generic one may hold its own kind with other arguments.
    if (!open.add(element)) return element.getTypeParameters().isEmpty();
    boolean byValue =
        ElementFilter.fieldsIn(element.getEnclosedElements()).stream()
            .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
            .allMatch(field -> isByValue(types.asMemberOf(record, field)));
    open.remove(element);
    return byValue;
  }

  private static ExecutableElement declared(Element type, String name) {
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      if (method.getSimpleName().contentEquals(name) && method.getParameters().isEmpty())
        return method;
    }
    return null;
  }

  /** The class or interface that every value of the type has. Null where none is known. */
  private static DeclaredType classOf(TypeMirror type) {
    if (type == null) return null;
    return switch (type.getKind()) {
      case DECLARED -> (DeclaredType) type;
      case TYPEVAR -> classOf(((TypeVariable) type).getUpperBound());
      case WILDCARD -> classOf(((WildcardType) type).getExtendsBound());
      case INTERSECTION -> classOf(((IntersectionType) type).getBounds().get(0));
      default -> null;
    };
  }

  private DeclaredType superclassOf(DeclaredType type) {
    List<? extends TypeMirror> supertypes = types.directSupertypes(type);
    return supertypes.isEmpty() ? null : classOf(supertypes.get(0));
  }

  private static String nameOf(Element type) {
    return type instanceof TypeElement named ? named.getQualifiedName().toString() : "";
  }
}
