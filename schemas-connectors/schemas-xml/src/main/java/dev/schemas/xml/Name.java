package dev.schemas.xml;

import com.ctc.wstx.io.WstxInputData;
import dev.schemas.text.XmlEscapes;

/**
 * The name of an element or attribute.
 *
 * @param id numbers the names of one reader from 0
 * @param local the name without its prefix, and with its {@link XmlEscapes} undone
 */
record Name(int id, String prefix, String local, boolean isAttribute) {
    /** Stands for text among child elements. */
    static final Name TEXT = new Name(-1, "", "", false);

    /** Returns the nearest thing to a column's name that XML allows. */
    static String spell(String column) {
        return XmlEscapes.escape(
                column,
                i -> i == 0
                        ? !WstxInputData.isNameStartChar(column.charAt(0), true, false) || column.startsWith("xmlns")
                        : !WstxInputData.isNameChar(column.charAt(i), true, false)
                                || Character.isSurrogate(column.charAt(i)));
    }

    String qualified() {
        return prefix.isEmpty() ? local : prefix + ":" + local;
    }

    /** Returns the one spelling that no other name of an element's members has. */
    String exact() {
        return isAttribute ? "@" + qualified() : qualified();
    }
}
