package dev.schemas.excel;

import dev.schemas.error.DamagedInput;
import dev.schemas.io.MemoryBudget;
import dev.schemas.text.Utf8Buffer;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The texts that cells refer to by number, read as far as they are asked for. Once all are, any thread may use it. */
final class SharedStrings implements Closeable {
    private static final int PAGE = 1024;

    private final MemoryBudget memory;
    private final List<Page> pages = new ArrayList<>();
    private final Utf8Buffer one = new Utf8Buffer(256);
    private @Nullable Part part;
    private int count;
    private long reserved;

    /** Small arrays spare the copying, and the twofold room, that one growing array would need. */
    private record Page(Utf8Buffer text, int[] offsets) {}

    SharedStrings(@Nullable Part part, MemoryBudget memory) {
        this.part = part;
        this.memory = memory;
    }

    void readAll() throws IOException {
        readUpTo(Integer.MAX_VALUE - 1);
    }

    void appendTo(Utf8Buffer out, int index) throws IOException {
        readUpTo(index);
        if (index < 0 || index >= count) {
            throw new DamagedInput("a cell refers to a text that the workbook lacks; save or copy it again", null);
        }
        Page page = pages.get(index / PAGE);
        out.append(page.text.data(), page.offsets[index % PAGE], page.offsets[index % PAGE + 1]);
    }

    @Override
    public void close() throws IOException {
        memory.release(reserved);
        reserved = 0;
        if (part != null) {
            part.close();
        }
    }

    private void readUpTo(int index) throws IOException {
        while (count <= index && part != null) {
            String element = part.nextElement();
            if (element == null) {
                part.close();
                part = null;
            } else if (element.equals("si")) {
                one.truncate(0);
                part.richText(one);
                keep();
            }
        }
    }

    private void keep() {
        memory.reserve(one.length() + Integer.BYTES, "the text of a workbook");
        reserved += one.length() + Integer.BYTES;
        if (count % PAGE == 0) {
            pages.add(new Page(new Utf8Buffer(4096), new int[PAGE + 1]));
        }
        Page page = pages.get(count / PAGE);
        page.text.append(one.data(), 0, one.length());
        page.offsets[count % PAGE + 1] = page.text.length();
        if (++count % PAGE == 0) {
            Utf8Buffer exact = new Utf8Buffer(page.text.length());
            exact.append(page.text.data(), 0, page.text.length());
            pages.set(pages.size() - 1, new Page(exact, page.offsets));
        }
    }
}
