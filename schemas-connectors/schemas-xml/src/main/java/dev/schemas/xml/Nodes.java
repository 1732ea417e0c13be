package dev.schemas.xml;

import dev.schemas.text.Utf8Buffer;
import java.util.Arrays;
import java.util.BitSet;

/** Whole rows as trees. Nodes are in document order: an element, then its attributes, and then its content. */
final class Nodes {
    /** What a node is charged against the limit on a row. */
    static final int NODE_BYTES = 16;

    final Utf8Buffer text;
    private Name[] names;
    private int[] starts;
    private int[] ends;
    private int[] afters;
    private final BitSet nil = new BitSet();
    private int count;
    private int[] roots = new int[64];
    private long[] lines = new long[64];
    private int rows;

    Nodes(int nodes, int bytes) {
        text = new Utf8Buffer(bytes);
        names = new Name[nodes];
        starts = new int[nodes];
        ends = new int[nodes];
        afters = new int[nodes];
    }

    int rows() {
        return rows;
    }

    int count() {
        return count;
    }

    long bytes() {
        return text.length() + (long) count * NODE_BYTES;
    }

    int root(int row) {
        return roots[row];
    }

    long[] lines() {
        return lines;
    }

    Name name(int node) {
        return names[node];
    }

    /** Returns the first node that is not inside this one: its next sibling, if it has one. */
    int after(int node) {
        return afters[node];
    }

    /** Returns where the text of an attribute, or of an element that holds no others, starts. */
    int start(int node) {
        return starts[node];
    }

    int end(int node) {
        return ends[node];
    }

    boolean isNil(int node) {
        return nil.get(node);
    }

    boolean isElement(int node) {
        return !names[node].isAttribute() && names[node].id() >= 0;
    }

    /** Returns the first node inside an element that is no attribute. */
    int content(int node) {
        int child = node + 1;
        while (child < afters[node] && names[child].isAttribute()) {
            child++;
        }
        return child;
    }

    boolean hasElements(int node) {
        return content(node) < afters[node];
    }

    /** Tells whether the node's own text is more than white space. */
    boolean hasText(int node) {
        return trimmedStart(starts[node], ends[node]) < ends[node];
    }

    /** Tells whether an element has text between its child elements. */
    boolean isMixed(int node) {
        for (int child = content(node); child < afters[node]; child = afters[child]) {
            if (!isElement(child) && hasText(child)) {
                return true;
            }
        }
        return false;
    }

    int trimmedStart(int from, int to) {
        int at = from;
        while (at < to && isSpace(text.data()[at])) {
            at++;
        }
        return at;
    }

    int trimmedEnd(int from, int to) {
        int at = to;
        while (at > from && isSpace(text.data()[at - 1])) {
            at--;
        }
        return at;
    }

    /** Adds a node that has nothing inside until {@link #close} says so. */
    int add(Name name, int start, int end) {
        if (count == names.length) {
            int length = count + Math.max(16, count / 2);
            names = Arrays.copyOf(names, length);
            starts = Arrays.copyOf(starts, length);
            ends = Arrays.copyOf(ends, length);
            afters = Arrays.copyOf(afters, length);
        }
        names[count] = name;
        starts[count] = start;
        ends[count] = end;
        afters[count] = count + 1;
        return count++;
    }

    /** Ends an element, whose own text runs from {@code start} to the end of all text. */
    void close(int node, int start) {
        starts[node] = start;
        ends[node] = text.length();
        afters[node] = count;
    }

    void setNil(int node) {
        nil.set(node);
    }

    void addRow(int root, long line) {
        if (rows == roots.length) {
            roots = Arrays.copyOf(roots, 2 * rows);
            lines = Arrays.copyOf(lines, 2 * rows);
        }
        roots[rows] = root;
        lines[rows++] = line;
    }

    private static boolean isSpace(byte unit) {
        return unit == ' ' || unit == '\n' || unit == '\t' || unit == '\r';
    }
}
