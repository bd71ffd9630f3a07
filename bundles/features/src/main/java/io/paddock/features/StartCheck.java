package io.paddock.features;

import java.util.Optional;
import org.osgi.framework.Bundle;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;

/** Judges whether bundles that have started really work. */
final class StartCheck {
    private final ServiceComponentRuntime components;
    private final Probation probation;

    StartCheck(ServiceComponentRuntime components, Probation probation) {
        this.components = components;
        this.probation = probation;
    }

    /** @throws StartFailure if the bundle asked to halt, or one of its components failed to activate */
    void requireHealthy(Bundle bundle) {
        probation.complaint(bundle).or(() -> failure(bundle)).ifPresent(cause -> {
            throw new StartFailure(bundle, cause);
        });
    }

    private Optional<String> failure(Bundle bundle) {
        return components.getComponentDescriptionDTOs(bundle).stream()
                .flatMap(component -> components.getComponentConfigurationDTOs(component).stream())
                .filter(instance -> instance.state == ComponentConfigurationDTO.FAILED_ACTIVATION)
                .map(instance -> rootCause(instance.failure))
                .findFirst();
    }

    private static String rootCause(String stackTrace) {
        return stackTrace
                .lines()
                .filter(line -> line.startsWith("Caused by: "))
                .reduce((outer, inner) -> inner)
                .map(line -> line.substring("Caused by: ".length()))
                .orElseGet(() -> stackTrace.lines().findFirst().orElse(""));
    }
}
