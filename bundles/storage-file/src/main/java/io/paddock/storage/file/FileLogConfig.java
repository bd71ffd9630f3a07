package io.paddock.storage.file;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The keys of the file log. */
@ObjectClassDefinition(name = "Paddock file log")
public @interface FileLogConfig {
    @AttributeDefinition(min = "0", description = "KiB of zeros written ahead of the log's end; never more than 1024.")
    long preAllocSize() default 1024;

    @AttributeDefinition(description = "KiB after which the log begins a new file; 0 or less for 65536.")
    long txnLogSizeLimitInKb() default -1;

    @AttributeDefinition(
            description = "Whether a write is synced before it is acknowledged. If not, a power cut can lose it.")
    boolean forceSync() default true;
}
