package io.paddock.api.client;

import io.paddock.api.AclEntry;
import io.paddock.api.Stat;
import java.util.List;

/** A node's ACL and its stat. */
public record NodeAcl(List<AclEntry> entries, Stat stat) {}
