/** The programs of docs/tutorial.md. */
@NullMarked
package shop;

import org.jspecify.annotations.NullMarked;
