/** JSON as a source and a sink: lines, one array, or one document. */
@NullMarked
package dev.schemas.json;

import org.jspecify.annotations.NullMarked;
