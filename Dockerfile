FROM python:3.12-slim

RUN --mount=target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt "/source[hosted]"
RUN useradd --create-home motorpool && install -d -m 700 -o motorpool /data

USER motorpool
WORKDIR /home/motorpool
ENV MOTORPOOL_DATA=/data PYTHONUNBUFFERED=1 WEB_CONCURRENCY=2
VOLUME /data
EXPOSE 8000
CMD ["gunicorn", "--bind", "0.0.0.0:8000", "--threads", "4", "--preload", "motorpool.wsgi"]
