package io.paddock.reaper.container;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The container reaper's keys in the settings file. */
@ObjectClassDefinition(name = "Paddock container reaper")
public @interface ContainerConfig {
    String PID = "paddock.reaper.container";

    @AttributeDefinition(min = "0", description = "How long a container may stay empty after losing its last child.")
    int znode_container_checkIntervalMs() default 60_000;

    @AttributeDefinition(min = "1", description = "The most containers to delete in a minute.")
    int znode_container_maxPerMinute() default 10_000;

    @AttributeDefinition(min = "0", description = "How long a container that never had a child is kept; 0 for ever.")
    long znode_container_maxNeverUsedIntervalMs() default 0;
}
