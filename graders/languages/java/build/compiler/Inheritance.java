package katabook.compiler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What a class gets from its supertypes, written as source for the stubs that stand in. */
final class Inheritance {
  private final Elements elements;
  private final Types types;

  Inheritance(Elements elements, Types types) {
    this.elements = elements;
    this.types = types;
  }

  /**
   * The methods that it neither declares nor overrides: one for each signature, concrete if any is.
   */
  List<ExecutableElement> inheritedBy(TypeElement type) {
    List<ExecutableElement> all =
        new ArrayList<>(ElementFilter.methodsIn(elements.getAllMembers(type)));
    all.sort(
        Comparator.comparing(
                (ExecutableElement method) -> !method.getEnclosingElement().equals(type))
            .thenComparing(method -> method.getModifiers().contains(Modifier.ABSTRACT)));
    List<ExecutableElement> distinct = new ArrayList<>();
    for (ExecutableElement method : all) {
      if (all.stream().anyMatch(other -> overrides(other, method))) continue;
      if (distinct.stream().noneMatch(other -> isSame(type, other, method))) distinct.add(method);
    }
    distinct.removeIf(method -> method.getEnclosingElement().equals(type));
    return distinct;
  }

  /** Whether the class must implement the method. */
  boolean isOwedBy(TypeElement type, ExecutableElement method) {
    boolean concrete = type.getKind() == ElementKind.CLASS || type.getKind() == ElementKind.RECORD;
    return concrete
        && !type.getModifiers().contains(Modifier.ABSTRACT)
        && method.getModifiers().contains(Modifier.ABSTRACT)
        && !isGivenToRecords(type, method);
  }

  String headerIn(TypeElement type, ExecutableElement method) {
    ExecutableType signature = signatureIn(type, method);
    // An override may use the erased signature, which spares writing the method's type variables.
    if (!signature.getTypeVariables().isEmpty())
      signature = (ExecutableType) types.erasure(signature);
    List<String> parameters = new ArrayList<>();
    for (TypeMirror parameter : signature.getParameterTypes()) {
      parameters.add(parameter + " p" + parameters.size());
    }
    String modifiers =
        method.getModifiers().contains(Modifier.STATIC) ? "public static " : "public ";
    String name = signature.getReturnType() + " " + method.getSimpleName();
    return modifiers + name + parameters.stream().collect(Collectors.joining(", ", "(", ")"));
  }

  /**
   * The parameter types of a `super(...)` that a constructor could start with, or a record's
   * `this(...)`.
   */
  List<String> firstCallParameters(TypeElement type) {
    if (type.getKind() == ElementKind.RECORD) {
      return type.getRecordComponents().stream().map(part -> part.asType().toString()).toList();
    }
    if (type.getKind() != ElementKind.CLASS
        || type.getSuperclass().getKind() != TypeKind.DECLARED) {
      return List.of();
    }
    DeclaredType parent = (DeclaredType) type.getSuperclass();
    return ElementFilter.constructorsIn(parent.asElement().getEnclosedElements()).stream()
        .min(
            Comparator.comparing(
                    (ExecutableElement made) -> made.getModifiers().contains(Modifier.PRIVATE))
                .thenComparing(made -> made.getThrownTypes().size())
                .thenComparing(made -> made.getParameters().size()))
        .map(made -> ((ExecutableType) types.asMemberOf(parent, made)).getParameterTypes())
        .map(
            parameters ->
                parameters.stream().map(one -> one.toString().replace("...", "[]")).toList())
        .orElse(List.of());
  }

  private boolean overrides(ExecutableElement method, ExecutableElement other) {
    TypeElement owner = (TypeElement) method.getEnclosingElement();
    // An interface that repeats `equals` does not take it away from its classes.
    if (owner.getKind().isInterface() && other.getEnclosingElement().getKind().isClass())
      return false;
    return elements.overrides(method, other, owner);
  }

  private boolean isSame(TypeElement type, ExecutableElement one, ExecutableElement other) {
    return one.getSimpleName().equals(other.getSimpleName())
        && types.isSubsignature(signatureIn(type, one), signatureIn(type, other));
  }

  private ExecutableType signatureIn(TypeElement type, ExecutableElement method) {
    return (ExecutableType) types.asMemberOf((DeclaredType) type.asType(), method);
  }

  private static boolean isGivenToRecords(TypeElement type, ExecutableElement method) {
    return type.getKind() == ElementKind.RECORD
        && List.of("toString", "hashCode", "equals").contains(method.getSimpleName().toString());
  }
}
