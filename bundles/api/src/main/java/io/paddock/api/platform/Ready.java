package io.paddock.api.platform;

import org.osgi.annotation.versioning.ProviderType;

/** Registered once every configured feature and drop-in is active. The server and its client port wait for it. */
@ProviderType
public interface Ready {}
