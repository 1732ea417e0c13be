package dev.schemas.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.List;
import java.util.stream.LongStream;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.JupyterIO;
import org.dflib.jjava.jupyter.kernel.ReplacementOptions;
import org.dflib.jjava.jupyter.kernel.comm.CommManager;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.Renderer;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;
import org.dflib.jjava.jupyter.kernel.magic.MagicParser;
import org.dflib.jjava.jupyter.kernel.magic.MagicsRegistry;
import org.dflib.jjava.jupyter.kernel.util.StringStyler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs JJava's base kernel, which finds extensions and renders results. Only the evaluation of Java is left out. */
class JupyterTest {
    private static final Table<Row> NUMBERS =
            Table.ofColumn("n", LongStream.range(0, 100).toArray());

    private final Kernel kernel = new Kernel();

    private static final class Kernel extends BaseKernel {
        private Object result;

        Kernel() {
            super(
                    "test",
                    "1",
                    null,
                    List.of(),
                    null,
                    new JupyterIO(UTF_8),
                    new CommManager(),
                    new Renderer(),
                    (MagicParser) null,
                    new MagicsRegistry(),
                    true,
                    new StringStyler.Builder().build());
        }

        DisplayData show(Object value) {
            result = value;
            return eval("result");
        }

        @Override
        public Object evalRaw(String source) {
            return result;
        }

        @Override
        public DisplayData inspect(String code, int at, boolean extraDetail) {
            throw new UnsupportedOperationException();
        }

        @Override
        public ReplacementOptions complete(String code, int at) {
            throw new UnsupportedOperationException();
        }

        @Override
        public String isComplete(String code) {
            return IS_COMPLETE_YES;
        }
    }

    @BeforeEach
    void start() {
        kernel.onStartup();
    }

    @AfterEach
    void stop() {
        kernel.onShutdown(false);
    }

    private String html(Object value) {
        return (String) kernel.show(value).getData(MIMEType.TEXT_HTML);
    }

    @Test
    void tableIsHtmlWithTextBesideIt() {
        assertThat(html(NUMBERS))
                .contains("<table>", ">99</td>", "100 rows, 20 shown")
                .doesNotContain(">50<");
        assertThat(kernel.show(NUMBERS).getData(MIMEType.TEXT_PLAIN)).isEqualTo(NUMBERS.toString());
    }

    @Test
    void printerChoosesHowMuchIsShown() {
        assertThat(html(NUMBERS.printer().whole())).contains(">50</td>");
        assertThat(kernel.getRenderer().renderAs(NUMBERS, "text/markdown").getData(MIMEType.TEXT_MARKDOWN))
                .isEqualTo(NUMBERS.toMarkdown());
    }

    @Test
    void textStaysTextAndSecretsStayHidden() {
        Table<Row> table = Table.ofColumn("<b>", List.of("<script>alert(1)</script> $1 or $2"))
                .with(Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive()), List.of("hunter"));
        assertThat(html(table))
                .contains("&lt;script&gt;", "mathjax_ignore", "***")
                .doesNotContain("<script", "<b>", "hunter");
    }

    @Test
    void flowShowsItsFieldsAndIsNotRun() {
        DisplayData shown = kernel.show(NUMBERS.filter(row -> {
            throw new AssertionError("the flow ran");
        }));
        assertThat(shown.getData(MIMEType.TEXT_PLAIN)).isEqualTo("Flow {n: long}");
    }
}
