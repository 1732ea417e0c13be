/** The schema document: a table's schema as versioned JSON. */
@NullMarked
package dev.schemas.document;

import org.jspecify.annotations.NullMarked;
