package io.paddock.api.client;

import io.paddock.api.Stat;
import java.util.List;

/** The names of a node's children, in no promised order, and the node's stat. */
public record Children(List<String> names, Stat stat) {}
