/** The {@code schemas} command. */
@NullMarked
package dev.schemas.cli;

import org.jspecify.annotations.NullMarked;
