/** The storages and compressions that need no other module, and what files and datasets share. */
@NullMarked
package dev.schemas.file.internal;

import org.jspecify.annotations.NullMarked;
