package io.paddock.journal.crash;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;

/** Makes paths that behave as the system's do, but whose files are a {@link CrashableDisk}'s. */
final class MemoryFileSystem extends FileSystem {
    private final CrashableDisk disk;

    MemoryFileSystem(CrashableDisk disk) {
        this.disk = disk;
    }

    @Override
    public Path getPath(String first, String... more) {
        Path plain = Path.of(first, more);
        InvocationHandler handler = (proxy, method, arguments) -> forward(plain, method, arguments);
        return (Path) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Path.class}, handler);
    }

    private Object forward(Path plain, Method method, Object[] arguments) throws ReflectiveOperationException {
        if (method.getName().equals("getFileSystem")) {
            return this;
        }
        for (int i = 0; i < method.getParameterCount(); i++) {
            arguments[i] = arguments[i] instanceof Path path ? Path.of(path.toString()) : arguments[i];
        }
        Object result = method.invoke(plain, arguments);
        return result instanceof Path path ? getPath(path.toString()) : result;
    }

    @Override
    public FileSystemProvider provider() {
        return disk;
    }

    @Override
    public void close() {}

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}
