package io.paddock.tree;

import org.jspecify.annotations.Nullable;

/**
 * A change as it was applied, with what replies, watches and reapers need to know of that moment.
 *
 * @param node as the change left it, or as a delete found it
 * @param parentAcl the parent's ACL, if the change was a create or delete
 * @param parentReapable whether a create or delete happened under a container or TTL node
 */
public record Effect(Change change, Node node, @Nullable Acl parentAcl, boolean parentReapable) {
    public boolean nodeReapable() {
        return Tree.isReapable(node.kind());
    }
}
