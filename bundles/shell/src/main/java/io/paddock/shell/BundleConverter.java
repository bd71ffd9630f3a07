package io.paddock.shell;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.felix.service.command.Converter;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** Lets Felix's commands name a bundle by its id or its symbolic name. */
final class BundleConverter implements Converter {
    private final BundleContext context;

    BundleConverter(BundleContext context) {
        this.context = context;
    }

    Optional<Bundle> find(@Nullable Object name) {
        if (name instanceof Bundle bundle) {
            return Optional.of(bundle);
        }
        // Felix reads 00 and -0 as ids too.
        String text = String.valueOf(name).strip().replaceFirst("^(?:\\+?0*(?=\\d+$)|-0*(?=0$))", "");
        return Stream.of(context.getBundles())
                .filter(bundle ->
                        text.equals(Long.toString(bundle.getBundleId())) || text.equals(bundle.getSymbolicName()))
                .max(Comparator.comparing(bundle -> bundle.getState() == Bundle.ACTIVE));
    }

    @Override
    public @Nullable Object convert(Class<?> type, Object value) {
        return type == Bundle.class ? find(value).orElse(null) : null;
    }

    @Override
    public @Nullable CharSequence format(Object value, int level, Converter escape) {
        return value instanceof Bundle ? value.toString() : null;
    }
}
