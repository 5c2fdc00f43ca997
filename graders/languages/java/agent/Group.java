package katabook.agent;

import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** A list, set or map as an argument. Its items take the parameter's element type. */
final class Group extends Argument {
  private static final List<Class<?>> LISTS =
      List.of(
          ArrayList.class, LinkedList.class, ArrayDeque.class, Stack.class, PriorityQueue.class);
  private static final List<Class<?>> SETS = List.of(LinkedHashSet.class, TreeSet.class);
  private static final List<Class<?>> MAPS =
      List.of(LinkedHashMap.class, TreeMap.class, Hashtable.class, ConcurrentHashMap.class);

  /** The kind of container counts for more than how well the items fit. */
  private static final int CONTAINER_STEP = 1000;

  private final List<Class<?>> containers;
  private final List<Argument> keys;
  private final List<Argument> items;

  private Group(List<Class<?>> containers, List<Argument> keys, List<Argument> items) {
    this.containers = containers;
    this.keys = keys;
    this.items = items;
  }

  static Group list(List<Argument> items) {
    return new Group(LISTS, List.of(), items);
  }

  static Group set(List<Argument> items) {
    return new Group(SETS, List.of(), items);
  }

  static Group map(List<Argument> keys, List<Argument> items) {
    return new Group(MAPS, keys, items);
  }

  @Override
  int cost(Type type) {
    Class<?> target = erasure(type);
    if (target.isArray()) return containers == LISTS ? worst(items, componentOf(type)) : NO_FIT;
    int container = containerFor(target);
    if (container < 0) return NO_FIT;
    int cost = Math.max(worst(keys, typeArgument(type, 0)), worst(items, itemType(type)));
    if (cost == NO_FIT) return NO_FIT;
    return cost + CONTAINER_STEP * (1 + (target == Object.class ? containers.size() : container));
  }

  @Override
  @SuppressWarnings("unchecked")
  Object as(Type type) {
    Class<?> target = erasure(type);
    if (target.isArray()) {
      Type component = componentOf(type);
      Object array = Array.newInstance(target.getComponentType(), items.size());
      for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i).as(component));
      return array;
    }
    Object container = create(containers.get(containerFor(target)));
    Type keyType = typeArgument(type, 0);
    Type itemType = itemType(type);
    for (int i = 0; i < items.size(); i++) {
      Object item = items.get(i).as(itemType);
      if (containers == MAPS) ((Map<Object, Object>) container).put(keys.get(i).as(keyType), item);
      else ((Collection<Object>) container).add(item);
    }
    return container;
  }

  @Override
  String typeName() {
    if (containers != LISTS) return containers == SETS ? "Set" : "Map";
    if (items.isEmpty()) return "array or List";
    String name = items.get(0).typeName();
    for (Argument item : items) {
      String other = item.typeName();
      if (name.equals("int") && (other.equals("long") || other.equals("double"))) name = other;
    }
    return name + "[]";
  }

  private int containerFor(Class<?> target) {
    for (int i = 0; i < containers.size(); i++) {
      if (target.isAssignableFrom(containers.get(i))) return i;
    }
    return -1;
  }

  private Type itemType(Type type) {
    return typeArgument(type, containers == MAPS ? 1 : 0);
  }

  private static Type typeArgument(Type type, int index) {
    if (!(bound(type) instanceof ParameterizedType generic)) return Object.class;
    return generic.getActualTypeArguments()[index];
  }

  private static int worst(List<Argument> arguments, Type type) {
    int worst = 0;
    for (Argument argument : arguments) worst = Math.max(worst, argument.cost(type));
    return worst;
  }

  private static Object create(Class<?> container) {
    try {
      return container.getConstructor().newInstance();
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException(error);
    }
  }
}
