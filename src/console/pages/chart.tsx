import ms from 'ms';
import type { ReactNode } from 'react';
import { CHART_RANGES, type Chart } from '../../monitoring/chart.js';
import { paths } from '../page.js';
import { Card, counted, Empty, Tabs, Time } from '../parts.js';

type Bar = Chart['bars'][number];

function duration(time: number | null): string {
  if (time === null) return '–';
  if (time < 1000) return `${Math.round(time)} ms`;
  return time < 60_000 ? `${(time / 1000).toFixed(1)} s` : ms(time, { long: true });
}

interface PlotProps {
  bars: Bar[];
  /** Each series' class and value, drawn from back to front. */
  series: Record<string, (bar: Bar) => number | null>;
  scale: (top: number) => string;
  tip: (bar: Bar) => string;
  children: ReactNode;
}

function Plot({ bars, series, scale, tip, children }: PlotProps): ReactNode {
  const top = Math.max(
    1,
    ...Object.values(series).flatMap((valueOf) => bars.map((bar) => valueOf(bar) ?? 0)),
  );
  return (
    <figure className="plot">
      <figcaption>{children}</figcaption>
      <div className="scale">{scale(top)}</div>
      <svg viewBox={`0 0 ${bars.length * 10} 100`} preserveAspectRatio="none" aria-hidden="true">
        {bars.map((bar, index) => (
          <g key={bar.at}>
            <title>{tip(bar)}</title>
            <rect className="slot" x={index * 10} width="10" height="100" />
            {Object.entries(series).map(([name, valueOf]) => {
              const value = valueOf(bar) ?? 0;
              const height = Math.max(2, Math.round((100 * value) / top));
              return (
                value > 0 && (
                  <rect
                    key={name}
                    className={name}
                    x={index * 10 + 1}
                    y={100 - height}
                    width="8"
                    height={height}
                  />
                )
              );
            })}
          </g>
        ))}
      </svg>
    </figure>
  );
}

export function ChartCard({
  chart: { range, bars, captured, confirmed, medianMs, p95Ms },
}: {
  chart: Chart;
}): ReactNode {
  const { name, barMs } = CHART_RANGES[range];
  const tabs = Object.keys(CHART_RANGES).map((text) => ({
    text,
    href: paths.overview({ range: text }),
    current: text === range,
  }));
  return (
    <Card title={`The last ${name}`} aside={<Tabs name="Range" tabs={tabs} />}>
      {captured + confirmed === 0 ? (
        <Empty title="No payments">None was captured in the last {name}.</Empty>
      ) : (
        <>
          <Plot
            bars={bars}
            series={{ bar: (bar) => bar.captured }}
            scale={(top) => `${top.toLocaleString('en')} in ${ms(barMs, { long: true })}`}
            tip={(bar) => counted(bar.captured, 'payment')}
          >
            <strong>{counted(captured, 'payment')} captured</strong>
          </Plot>
          <Plot
            bars={bars}
            series={{ p95: (bar) => bar.p95Ms, median: (bar) => bar.medianMs }}
            scale={duration}
            tip={(bar) =>
              `${bar.confirmed} confirmed: median ${duration(bar.medianMs)}, 95% within ${duration(bar.p95Ms)}`
            }
          >
            <strong>Time to confirm</strong>
            <span className="key soft">median {duration(medianMs)}</span>
            <span className="key faint soft">95% within {duration(p95Ms)}</span>
          </Plot>
          <div className="axis">
            {bars
              .filter((_, index) => index % (bars.length / 4) === 0)
              .map(({ at }) => (
                <Time key={at} at={at} format={range === '7d' ? 'day' : 'clock'} />
              ))}
          </div>
        </>
      )}
    </Card>
  );
}
