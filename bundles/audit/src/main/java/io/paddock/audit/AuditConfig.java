package io.paddock.audit;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The audit log's key in the settings file. */
@ObjectClassDefinition(name = "Paddock audit log")
public @interface AuditConfig {
    String PID = "paddock.audit";

    @AttributeDefinition(
            description = "Whether the audit feature writes its log. The feature is off until this is set to true, or"
                    + " features names it.")
    boolean audit_enable() default true;
}
