/** Logical types, fields and row types: what a schema says, apart from any Java class or file format. */
@NullMarked
package dev.schemas.type;

import org.jspecify.annotations.NullMarked;
