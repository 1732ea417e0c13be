/** A file format of one's own: the worked example of the guide to extending. */
@NullMarked
package dev.schemas.examples.fixedwidth;

import org.jspecify.annotations.NullMarked;
