/** The {@code token} ACL scheme: signed tokens that name a user, the user's groups and an expiry time. */
@NullMarked
package com.example.tokens;

import org.jspecify.annotations.NullMarked;
