package katabook.junit;

import java.util.List;
import katabook.agent.Framework;

/** Warms up the runners that its arguments name, so that the JVM can archive what that loads. */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] uses) throws ReflectiveOperationException {
    for (String use : uses) Framework.warmedUp(use, List.of(uses));
  }
}
