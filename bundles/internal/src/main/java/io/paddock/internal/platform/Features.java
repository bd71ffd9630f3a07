package io.paddock.internal.platform;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * This server's features. A change is all or nothing, is complete when the call returns, and survives a restart. A
 * feature is named as {@code name} or {@code name/version}. Whatever cannot be done throws {@link
 * ChangeRefusedException}.
 */
@ProviderType
public interface Features {
    /** Every feature of every known features file, in alphabetical order. */
    List<FeatureInfo> list();

    /** The version asked for, else the installed one, else the newest. */
    FeatureInfo info(String feature);

    void install(String feature);

    void uninstall(String feature);

    /** The locations of the known features files. */
    List<String> repositories();

    /** Adds a features file, given as a {@code mvn:} or {@code file:} URL or an absolute path. Installs nothing. */
    void addRepository(String location);

    void removeRepository(String location);
}
