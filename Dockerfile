FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir '/source[postgres]' \
    && useradd --system bellpull \
    && install --directory --owner bellpull /data
USER bellpull
ENV BELLPULL_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health/')"]
ENTRYPOINT ["bellpull"]
CMD ["serve", "--host", "0.0.0.0"]
