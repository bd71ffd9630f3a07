package io.paddock.api.acl;

import io.paddock.api.Permission;

/**
 * What a client is trying to do.
 *
 * @param path the node whose ACL is checked: the parent, for a create or delete
 * @param timeMillis the wall clock of the server that decides
 */
public record Access(String path, Permission permission, long timeMillis) {}
