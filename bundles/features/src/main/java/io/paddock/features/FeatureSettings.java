package io.paddock.features;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The keys that say what a server is made of. */
@ObjectClassDefinition(name = "Features")
public @interface FeatureSettings {
    String PID = "paddock.features";
    String FEATURES = "features";
    String DEPLOY_DIR = "deployDir";

    @AttributeDefinition(
            description =
                    "Features to add to the default ones, separated by commas. A leading minus removes one, as in -ip.")
    String features() default "";

    @AttributeDefinition(
            description =
                    "The folder watched for bundles, features files and .cfg files. Empty means <dataDir>/paddock/deploy. Needs a restart.")
    String deployDir() default "";
}
