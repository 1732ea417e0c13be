/** Reads and writes XML files. */
@NullMarked
package dev.schemas.xml;

import org.jspecify.annotations.NullMarked;
