/** Registers JSON with the service loader. */
@NullMarked
package dev.schemas.json.internal;

import org.jspecify.annotations.NullMarked;
