package katabook.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Skips all that is not needed to learn which tests there are. */
public final class JupiterDryRun implements InvocationInterceptor {
  private static final String SERVICE = "META-INF/services/" + Extension.class.getName();

  /** JUnit takes an extension for a whole run only as a service of the context class loader. */
  static ClassLoader announcedBy(ClassLoader loader) {
    return new ClassLoader(loader) {
      @Override
      public Enumeration<URL> getResources(String name) throws IOException {
        if (!name.equals(SERVICE)) return super.getResources(name);
        return Collections.enumeration(Collections.singleton(getSystemResource("dry-run.service")));
      }
    };
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    if (AnnotationSupport.isAnnotated(context.getTestMethod(), TestFactory.class)) call.proceed();
    else call.skip();
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    call.skip();
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    call.skip();
  }

  /** The one form that every JUnit 5 has. JUnit 6 does not call it, and runs these tests. */
  @SuppressWarnings("deprecation")
  public void interceptDynamicTest(Invocation<Void> call, ExtensionContext context) {
    call.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    call.skip();
  }

  @Override
  public void interceptAfterAllMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    call.skip();
  }
}
