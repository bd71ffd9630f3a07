package io.paddock.itests.plugins.editions;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** What sets one build of a test bundle apart from the next: the headers of its manifest. */
final class Edition {
    private Edition() {}

    static int number() {
        return bundle().getVersion().getMajor();
    }

    static String header(String name) {
        return requireNonNull(bundle().getHeaders().get(name), name);
    }

    /** Wraps {@code target}, so that the file named by the {@code Witness} header appears once {@code method} is used. */
    static <T> T witnessing(Class<T> type, T target, String method) {
        Path witness = Path.of(header("Witness"));
        return intercepting(type, target, method, original -> {
            Object result = original.call();
            if (Files.notExists(witness)) {
                Files.writeString(witness, method);
            }
            return result;
        });
    }

    static <T> T intercepting(Class<T> type, T target, String method, Interceptor interceptor) {
        return type.cast(Proxy.newProxyInstance(
                Edition.class.getClassLoader(), new Class<?>[] {type}, (proxy, called, arguments) -> {
                    Callable<Object> original = () -> called.invoke(target, arguments);
                    try {
                        return called.getName().equals(method) ? interceptor.around(original) : original.call();
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                }));
    }

    private static Bundle bundle() {
        return FrameworkUtil.getBundle(Edition.class);
    }

    interface Interceptor {
        @Nullable
        Object around(Callable<Object> original) throws Exception;
    }
}
