/** The storage and compression that need no other module. */
@NullMarked
package dev.schemas.file.internal;

import org.jspecify.annotations.NullMarked;
