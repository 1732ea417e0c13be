/** Tables in Jupyter notebooks. */
@NullMarked
package dev.schemas.notebook;

import org.jspecify.annotations.NullMarked;
